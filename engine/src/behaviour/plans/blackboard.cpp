#include "behaviour/plans/blackboard.hpp"

#include "behaviour/plans/node.hpp"

#include <fmt/format.h>

#include <cstring>

namespace steeple::host {
namespace {

class Entry final : public Native {
public:
    static constexpr auto kind = "steeple.entry";
    static constexpr Id family_id = steeple_id_of(kind);

    struct Content {
        std::uint32_t type = STEEPLE_VALUE_NONE;
        double number = 0;
        Handle handle{};
        Vec2 vector{};

        void list_fields(FieldList& list) const {
            list.add("type", type);
            list.add("number", number);
            list.add("handle", handle);
            list.add("vector", vector);
        }
    };

    explicit Entry(Builder& builder) : Native{builder, family_id}, content_{builder.state<Content>("")} {
        builder.list(text_, "text");
    }

    [[nodiscard]] steeple_value read() const {
        const bool terminated = !text_.empty() && text_[text_.size() - 1] == '\0';
        return {content_.type, content_.number, terminated ? text_.begin() : "", content_.handle, content_.vector};
    }
    void write(const steeple_value& value) {
        if (content_.type != STEEPLE_VALUE_NONE && content_.type != value.type)
            throw Error{fmt::format("blackboard key '{}' holds {}, so it cannot be given {}", object.name,
                                    Value::type_name(content_.type), Value::type_name(value.type))};
        content_.type = value.type;
        if (value.type == STEEPLE_VALUE_BOOLEAN || value.type == STEEPLE_VALUE_NUMBER) content_.number = value.number;
        if (value.type == STEEPLE_VALUE_HANDLE) content_.handle = value.handle;
        if (value.type == STEEPLE_VALUE_VECTOR) content_.vector = value.vector;
        if (value.type == STEEPLE_VALUE_TEXT && value.text != text_.begin()) {
            const auto* text = reinterpret_cast<const std::byte*>(value.text != nullptr ? value.text : "");
            text_.bytes.assign(text, text + std::strlen(reinterpret_cast<const char*>(text)) + 1);
        }
    }
    void describe(std::string& out, int depth) override {
        add_line(out, depth, object.name + " = " + to_text(Value::from_c(read()), store));
    }

private:
    Content& content_;
    List<char> text_;
};

/// The object whose children are the entries that `user` sees under `key`. Follows the subtrees' mappings.
Object& board_for(Object& user, steeple_name& key) {
    constexpr Id subtree = steeple_id_of("steeple.subtree");
    constexpr Id handler = steeple_id_of(handler_kind);
    Object* board = &user;
    for (; board->as<Node>() != nullptr || board->kind.recipe->types.front() == handler; board = board->parent) {
        if (board->kind.recipe->types.front() != subtree) continue;
        std::size_t at = 0;
        while (at < board->arguments().size() && Name{board->arguments()[at].text()}.id != key.id) at += 2;
        if (at >= board->arguments().size()) break;
        key = Name{board->arguments()[at + 1].text()};
    }
    return *board;
}

Entry* find_entry(const Object& board, Id key) {
    for (const Object* child : board.children)
        if (child->name_id == key && child->as<Entry>() != nullptr) return child->as<Entry>();
    return nullptr;
}

} // namespace

void define_blackboard(Store& store) { store.define(Entry::kind, make_native<Entry>); }

steeple_value read_entry(Object& user, Id key) {
    steeple_name name{key, ""};
    const Object& board = board_for(user, name);
    const Entry* entry = find_entry(board, name.id);
    return entry != nullptr ? entry->read() : steeple_value{};
}

void write_entry(Object& user, steeple_name key, const steeple_value& value) {
    if (key.text == nullptr || *key.text == '\0') throw Error{"a blackboard key needs a name"};
    Object& board = board_for(user, key);
    Entry* entry = find_entry(board, key.id);
    (entry != nullptr ? *entry : user.store.create<Entry>(board, key.text)).write(value);
}

bool same_value(const steeple_value& a, const steeple_value& b) {
    if (a.type != b.type) return false;
    if (a.type == STEEPLE_VALUE_TEXT) return std::strcmp(a.text, b.text) == 0;
    return a.number == b.number && a.handle == b.handle && a.vector == b.vector;
}

} // namespace steeple::host

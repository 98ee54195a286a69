// Plans written as JSON. docs/trees.md gives the format.
#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "behaviour/plans/plans.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

using Json = nlohmann::json;

class PlanReader {
public:
    PlanReader(Store& store, const std::string& source) : store_{store}, source_{source} {}

    Plan read(const Json& json, const std::string& path, int depth) {
        if (depth > STEEPLE_PLAN_DEPTH_LIMIT)
            throw Error{fmt::format("{}: nodes are nested past the limit of {} levels. Flatten the plan.", source_,
                                    int{STEEPLE_PLAN_DEPTH_LIMIT})};
        if (++count_ > STEEPLE_PLAN_NODE_LIMIT)
            throw Error{fmt::format("{}: it has more than the limit of {} nodes. Split it.", source_,
                                    int{STEEPLE_PLAN_NODE_LIMIT})};
        if (json.is_string()) return checked({.kind = resolve(json, path)}, path);
        if (!json.is_object() || !json.contains("kind"))
            fail(path, "a node must be the name of a kind, or an object with a \"kind\".");

        const std::vector<std::string> keys{"kind", "name", "arguments", "children"};
        for (const auto& entry : json.items())
            if (std::find(keys.begin(), keys.end(), entry.key()) == keys.end())
                fail(path, fmt::format("{} is not a key of a node.{}", excerpt(entry.key()),
                                       did_you_mean(entry.key(), keys)));

        Plan plan{.kind = resolve(json["kind"], path + "/kind")};
        if (json.contains("name")) plan.name = text(json["name"], path + "/name");
        for (const Json& argument : list(json, "arguments", path))
            plan.arguments.push_back(value(argument, fmt::format("{}/arguments/{}", path, plan.arguments.size())));
        for (const Json& child : list(json, "children", path))
            plan.add(read(child, fmt::format("{}/children/{}", path, plan.children.size()), depth + 1));
        return checked(std::move(plan), path);
    }

private:
    [[noreturn]] void fail(const std::string& path, const std::string& what) const {
        throw Error{fmt::format("{}: at {}: {}", source_, path.empty() ? "the root" : path, what)};
    }

    [[nodiscard]] Plan checked(Plan plan, const std::string& path) const {
        try {
            if (plan.kind != placeholder_kind) check_node(store_, plan);
        } catch (const Error& error) {
            fail(path, error.what());
        }
        return plan;
    }

    [[nodiscard]] std::string text(const Json& json, const std::string& path) const {
        if (!json.is_string()) fail(path, "this must be text in quotes.");
        return json.get<std::string>();
    }

    [[nodiscard]] const Json& list(const Json& node, const char* key, const std::string& path) const {
        if (!node.contains(key)) return nothing_;
        if (!node[key].is_array()) fail(path + "/" + key, "this must be a list in square brackets.");
        return node[key];
    }

    [[nodiscard]] Value value(const Json& json, const std::string& path) const {
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number()) return json.get<double>();
        if (json.is_string()) return json.get<std::string>();
        if (json.is_null()) return Handle{};
        if (json.is_array() && json.size() == 2 && json[0].is_number() && json[1].is_number())
            return Vec2{json[0].get<float>(), json[1].get<float>()};
        fail(path, "an argument must be true, false, a number, text, [x, y] or null.");
    }

    [[nodiscard]] bool is_node(const std::string& kind) const {
        const Kind* found = store_.find_kind(kind);
        return kind == placeholder_kind || (found != nullptr && found->recipe->code.role == STEEPLE_ROLE_LEAF);
    }

    /// Stock kinds may be written without their prefix.
    [[nodiscard]] std::string resolve(const Json& json, const std::string& path) const {
        const std::string prefix = "steeple.";
        std::string kind = text(json, path);
        if (is_node(kind)) return kind;
        if (is_node(prefix + kind)) return prefix + kind;
        std::vector<std::string> known;
        for (const std::string& other : store_.registry()->kinds())
            if (is_node(other)) known.push_back(other.substr(other.starts_with(prefix) ? prefix.size() : 0));
        fail(path,
             fmt::format("there is no node or leaf {}. Define it first.{}", excerpt(kind), did_you_mean(kind, known)));
    }

    Store& store_;
    const std::string& source_;
    const Json nothing_ = Json::array();
    int count_ = 0;
};

} // namespace

Plan plan_from_json(Store& store, std::string_view json, const std::string& source) {
    // Each level of nodes is an object and a list.
    return PlanReader{store, source}.read(parse_json(json, source, 2 * STEEPLE_PLAN_DEPTH_LIMIT + 8), "", 1);
}

} // namespace steeple::host

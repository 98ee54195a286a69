#include "behaviour/plans/node.hpp"

#include "behaviour/plans/tree.hpp"

#include <fmt/format.h>

#include <cmath>

namespace steeple::host {

const char* to_text(Status status) {
    constexpr std::array names{"idle", "running", "success", "failure", "skipped"};
    return detail::raw(status) < names.size() ? names[detail::raw(status)] : "invalid";
}

void Node::Progress::list_fields(FieldList& list) const {
    list.add("last", last, incidental);
    list.add("cursor", cursor);
    list.add("count", count);
    list.add("started", started);
    list.add("done", done);
    list.add("cancelled", cancelled);
    list.add("cancelled_at", cancelled_at, incidental);
}

void Node::on_children_changed() {
    children_stale_ = true;
    if (Tree* tree = object.nearest<Tree>()) tree->on_children_changed();
}

void Node::find_children() {
    children_stale_ = false;
    children_.clear();
    for (const Object* child : object.children)
        if (Node* node = child->as<Node>()) children_.push_back(node);
}

template <class Visit>
void Node::each_node(const Visit& visit) {
    visit(*this);
    for (std::size_t i = 0; i < children().size(); ++i) children()[i]->each_node(visit);
}

Status Node::pass_over(PlanRun& run) const {
    // A part that is cancelled during an update finished in that update, so its successor waits for the next.
    if (progress.cancelled_at == store.state().frame) ++run.steps;
    return Status::success;
}

Status Node::after_stop(PlanRun& run) const {
    return progress.cancelled && (parent() == nullptr || parent()->running()) ? pass_over(run) : Status::running;
}

void Node::halt() {
    if (!running()) return;
    progress.last = Status::idle;
    halt_children();
    on_halted();
}

void Node::halt_children(const Node* except) {
    for (std::size_t i = 0; i < children().size(); ++i)
        if (Node* child = children()[i]; child != except) child->halt();
}

void Node::rewind() {
    progress.cursor = 0;
    progress.count = 0;
    progress.started = false;
    for (Node* child : children()) child->progress.done = false;
}

Status Node::finish(Status result) {
    halt_children();
    rewind();
    return result;
}

void Node::stop(bool forget) {
    const Updating updating{root()};
    halt();
    if (!forget) return;
    each_node([](Node& node) {
        if (!node.running()) node.rewind(); // one that still runs awaits a halt that is further up the stack
    });
}

void Node::cancel() {
    each_node([&](Node& node) {
        if (!std::exchange(node.progress.cancelled, true)) node.progress.cancelled_at = store.state().frame;
    });
    stop();
}

void Node::set_suspended(bool suspended) {
    const Updating updating{root()};
    each_node([&](Node& node) {
        if (node.running()) node.on_suspended(suspended);
    });
}

Node& Node::position() {
    for (Node* child : children())
        if (child->running()) return child->position();
    return progress.cursor < children().size() ? children()[progress.cursor]->position() : *this;
}

void Node::check_destroy() const {
    throw Error{
        fmt::format("node '{}' cannot be destroyed by itself. Remove it, or destroy what runs it.", object.name)};
}

void Node::describe(std::string& out, int depth) {
    std::string line = object.name;
    for (std::size_t i = 0; i < object.arguments().size(); ++i)
        line += (i == 0 ? "(" : ", ") + host::to_text(object.arguments()[i], store);
    if (!object.arguments().empty()) line += ')';
    const bool finished = progress.last == Status::success || progress.last == Status::failure;
    add_line(out, depth, line + ": " + (progress.cancelled && !finished ? "cancelled" : to_text(progress.last)));
    for (Node* child : children()) child->describe(out, depth + 1);
}

void Node::require_children(std::size_t count, std::size_t least, std::size_t most) const {
    if (count >= least && count <= most) return;
    std::string wanted = fmt::format("from {} to {}", least, most);
    if (least == most) wanted = least == 0 ? "none" : fmt::format("exactly {}", least);
    if (most == SIZE_MAX) wanted = fmt::format("at least {}", least);
    throw Error{fmt::format("node '{}' ({}) would have {} children, but takes {}", object.name,
                            object.kind.recipe->kind, count, wanted)};
}

void Node::check_argument_count() const {
    if (object.arguments().size() > arguments_read_)
        throw Error{fmt::format("node '{}' ({}) has {} arguments, but takes {}", object.name, object.kind.recipe->kind,
                                object.arguments().size(),
                                arguments_read_ == 0 ? "none" : fmt::format("at most {}", arguments_read_))};
}

void Node::reject_argument(std::size_t index, std::string_view wanted) const {
    const Value value = object.argument(index);
    std::string found = value.empty() ? "missing" : host::to_text(value, store);
    if (value.type() == STEEPLE_VALUE_TEXT) found = fmt::format("the text \"{}\"", found);
    throw Error{fmt::format("argument {} of '{}' is {}, but must be {}", index + 1, object.name, found, wanted)};
}

Value Node::value_argument(std::size_t index, const Value& otherwise) const {
    arguments_read_ = std::max(arguments_read_, index + 1);
    return object.argument(index).empty() ? otherwise : object.argument(index);
}

bool Node::boolean_argument(std::size_t index, bool otherwise) const {
    const Value value = value_argument(index, otherwise);
    if (value.type() != STEEPLE_VALUE_BOOLEAN) reject_argument(index, "true or false");
    return value.boolean();
}

std::int32_t Node::whole_argument(std::size_t index, std::int32_t least, std::optional<std::int32_t> otherwise) const {
    const Value value = value_argument(index, otherwise ? Value{*otherwise} : Value{});
    if (value.type() != STEEPLE_VALUE_NUMBER || !(value.number() >= least && value.number() <= INT32_MAX) ||
        value.number() != std::trunc(value.number()))
        reject_argument(index, fmt::format("a whole number from {} to {}", least, INT32_MAX));
    return static_cast<std::int32_t>(value.number());
}

std::string Node::text_argument(std::size_t index) const {
    const Value value = value_argument(index);
    if (value.type() != STEEPLE_VALUE_TEXT) reject_argument(index, "text");
    return value.text();
}

Status Node::status_argument(std::size_t index, std::optional<Status> otherwise) const {
    const Value value = value_argument(index, otherwise ? Value{to_text(*otherwise)} : Value{});
    for (const Status status : {Status::running, Status::success, Status::failure, Status::skipped})
        if (value == Value{to_text(status)}) return status;
    reject_argument(index, "success, failure, running or skipped");
}

} // namespace steeple::host

#include "world/api/tables.hpp"

namespace steeple::host {
namespace {

void emit(Caller caller, const steeple_event* event) { caller.engine().events.emit(*event, caller.owner.presence); }
void cue(Caller caller, const steeple_cue* given) { caller.engine().events.cue(*given); }
void notify(Caller caller, Handle subject) { caller.engine().events.notify(caller.writable(subject)); }

Handle listen(Caller caller, Handle listener, Id event, Handle subject, std::uint32_t tag) {
    Object* about = subject.id != 0 ? &caller.store.at(subject) : nullptr;
    return caller.engine().events.listen(caller.writable(listener), event, about, tag).handle;
}

} // namespace

const steeple_events_table events_table{.size = sizeof events_table,
                                        .emit = exported<emit>,
                                        .cue = exported<cue>,
                                        .listen = exported<listen>,
                                        .notify = exported<notify>};

} // namespace steeple::host

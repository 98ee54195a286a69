/* Actors and their prioritised requests. docs/requests.md gives the rules. */
#ifndef STEEPLE_C_ACTORS_H
#define STEEPLE_C_ACTORS_H

#include <steeple/c/plans.h>

/** The priority of an idle actor. No request may use it. */
#define STEEPLE_NO_PRIORITY INT32_MIN

/** Why a request was rejected, in the order of the checks. */
enum {
    STEEPLE_ACCEPTED,
    STEEPLE_REJECTED_PRIORITY,
    STEEPLE_REJECTED_HALTED,
    STEEPLE_REJECTED_REFUSING,
    STEEPLE_REJECTED_OCCUPIED,
    STEEPLE_REJECTED_UNKNOWN
};

enum {
    STEEPLE_TICKET_REJECTED,
    STEEPLE_TICKET_PENDING,
    STEEPLE_TICKET_CURRENT,
    STEEPLE_TICKET_SUSPENDED,
    STEEPLE_TICKET_COMPLETED,
    STEEPLE_TICKET_CANCELLED,
    STEEPLE_TICKET_FORGOTTEN /**< It ended, but more than 4096 cancellations ago. */
};

/** May be kept in state. */
typedef struct steeple_ticket {
    steeple_handle request; /**< An object that lives until the request ends. Null if it was rejected. */
    uint64_t serial;
    uint32_t rejection;
} steeple_ticket;

/** The three handlers may be empty. Each gets one tick; if `on_resume` fails, the action ends there. */
typedef struct steeple_action {
    uint32_t size;
    const char* name;
    steeple_plan plan, on_suspend, on_resume, on_cancel;
} steeple_action;

/** Pointers are valid until the world next changes. */
typedef struct steeple_request_info {
    steeple_handle request, actor, sender;
    steeple_handle position; /**< The first running leaf, or the one that runs next. */
    steeple_handle awaited;  /**< The actor or act that it is waiting for. */
    int32_t priority;
    uint32_t state;
    const char* action;
} steeple_request_info;

/** A request entered `state`; or, with STEEPLE_TICKET_REJECTED, was turned down for `rejection`. */
typedef struct steeple_transition {
    int64_t tick;
    int32_t priority;
    uint32_t state, rejection;
    char action[44]; /**< Cut to fit. */
} steeple_transition;

enum { STEEPLE_ACTOR_HALT, STEEPLE_ACTOR_RESTART, STEEPLE_ACTOR_REFUSE, STEEPLE_ACTOR_COMPLY };

typedef struct steeple_actors_table {
    uint32_t size;
    /** `parent` is an entity, or null for the world. Requests "init" and "main" if they are among the actions. */
    steeple_handle (*create)(steeple_world*, steeple_handle parent, const char* name,
                             const steeple_action* const* actions, uint32_t count);
    /** Adds an action, or replaces the one of that name for later requests. */
    void (*define_action)(steeple_world*, steeple_handle actor, const steeple_action* action);
    steeple_ticket (*request)(steeple_world*, steeple_handle actor, int32_t priority, steeple_name action,
                              steeple_handle sender);
    uint32_t (*ticket_state)(steeple_world*, const steeple_ticket* ticket);
    void (*rollback)(steeple_world*, steeple_handle actor, int32_t priority);
    void (*command)(steeple_world*, steeple_handle actor, uint32_t command);
    int32_t (*priority)(steeple_world*, steeple_handle actor);
    /** Highest priority first; false past the last. */
    bool (*request_at)(steeple_world*, steeple_handle actor, uint32_t index, steeple_request_info* info);
    /** The request that a node runs in; false if it runs in none. */
    bool (*request_of)(steeple_world*, steeple_handle node, steeple_request_info* info);
    /** The last 32, oldest first; false past the last. */
    bool (*history_at)(steeple_world*, steeple_handle actor, uint32_t index, steeple_transition* transition);
} steeple_actors_table;

#endif

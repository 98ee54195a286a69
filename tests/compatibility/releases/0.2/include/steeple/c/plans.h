/* Plans: the trees of nodes that behaviour trees, task graphs and actors' actions are made of. */
#ifndef STEEPLE_C_PLANS_H
#define STEEPLE_C_PLANS_H

#include <steeple/c/types.h>

enum { STEEPLE_IDLE, STEEPLE_RUNNING, STEEPLE_SUCCESS, STEEPLE_FAILURE, STEEPLE_SKIPPED };

/** How a leaf or an act ended. */
enum {
    STEEPLE_OUTCOME_PENDING,
    STEEPLE_OUTCOME_SUCCESS,
    STEEPLE_OUTCOME_FAILURE,
    STEEPLE_OUTCOME_INTERRUPTED,
    STEEPLE_OUTCOME_RETRY
};

enum { STEEPLE_PLAN_DEPTH_LIMIT = 128, STEEPLE_PLAN_NODE_LIMIT = 65536 };

/** `enter` and `tick` return a status other than STEEPLE_IDLE. */
typedef struct steeple_leaf_hooks {
    uint32_t size;
    /** Its first tick. By default, `tick`. */
    uint32_t (*enter)(void* self);
    /** Each later tick while it is running. By default, success. */
    uint32_t (*tick)(void* self);
    /** Once for each `enter`. The outcome is "interrupted" when it is halted or cancelled while running. */
    void (*exit)(void* self, uint32_t outcome);
    /** Its request was displaced while it was running, and has become current again. */
    void (*suspend)(void* self);
    void (*resume)(void* self);
    /** How many children it takes. One that has some is a composite or a decorator, and runs them with `tick_child`. */
    uint32_t least_children, most_children;
} steeple_leaf_hooks;

/** A plan is an array of these: each node, followed by the plans of its children. */
typedef struct steeple_node {
    const char* kind;
    const char* name; /**< Null for the kind's. */
    uint32_t child_count;
    uint32_t argument_count;
    const steeple_value* arguments;
} steeple_node;

typedef struct steeple_plan {
    const steeple_node* nodes;
    uint32_t node_count;
} steeple_plan;

enum {
    STEEPLE_EDIT_INSERT,  /**< The plan becomes the node's child at `index`, or its last if `index` is past the end. */
    STEEPLE_EDIT_REPLACE, /**< The plan takes the node's place. The node's name goes on finding that place. */
    STEEPLE_EDIT_WRAP,    /**< The plan takes the node's place, and the node that of its "steeple.wrapped" leaf. */
    STEEPLE_EDIT_REMOVE
};

enum {
    STEEPLE_GRAPH_GONE,
    STEEPLE_GRAPH_DRAFT,
    STEEPLE_GRAPH_UNFINISHED,
    STEEPLE_GRAPH_DONE,
    STEEPLE_GRAPH_FAILED,
    STEEPLE_GRAPH_CANCELLED
};

typedef struct steeple_plans_table {
    uint32_t size;
    /** Gives a "steeple.tree" component a new root, halting the old one. */
    steeple_handle (*set_root)(steeple_world*, steeple_handle tree, steeple_plan plan);
    /** Reads a plan from JSON. `source` names it in errors. Valid until the next call of this function. */
    steeple_plan (*parse)(steeple_world*, const char* json, const char* source);
    /** Legal between the plan's updates. Halts the edited composite first. Gives the root of what it added. */
    steeple_handle (*edit)(steeple_world*, steeple_handle node, uint32_t edit, steeple_plan plan, uint32_t index);
    /** The first node of that name at or under an object, or the one that replaced it; null if there is none. */
    steeple_handle (*find_node)(steeple_world*, steeple_handle under, const char* name);
    /** What the node's last tick gave; STEEPLE_IDLE before its first and after it is halted. */
    uint32_t (*last_result)(steeple_world*, steeple_handle node);
    /** Stops what is running at and under a node. `forget` also rewinds the nodes that remember their progress. */
    void (*halt)(steeple_world*, steeple_handle node, bool forget);

    /** The blackboard nearest to `user`, which is a node or what runs a plan. A key keeps its first type. */
    steeple_value (*read)(steeple_world*, steeple_handle user, steeple_name key);
    void (*write)(steeple_world*, steeple_handle user, steeple_name key, const steeple_value* value);

    /** Makes a draft graph under `parent` (null: the world). Gives null for a plan without tasks. */
    steeple_handle (*make_graph)(steeple_world*, steeple_handle parent, steeple_plan plan);
    /** Lets it run from the next tick. Unless kept, it is destroyed at the end of the tick that completes it. */
    void (*finalise_graph)(steeple_world*, steeple_handle graph, bool keep);
    uint32_t (*graph_status)(steeple_world*, steeple_handle graph);
    /** Cancels a graph, or a task, seq or fork in one. */
    void (*cancel)(steeple_world*, steeple_handle part);
    /** The unfinished tasks of all finalised graphs. */
    uint32_t (*tasks_in_progress)(steeple_world*);
    /** Ticks a node's child, from 0, and gives its status. Legal in that node's own `enter` and `tick`. */
    uint32_t (*tick_child)(steeple_world*, steeple_handle node, uint32_t index);
    uint32_t (*child_count)(steeple_world*, steeple_handle node);
} steeple_plans_table;

#endif

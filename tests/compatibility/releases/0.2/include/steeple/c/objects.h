/*
 * Recipes, objects and their state. Everything in a world (an entity, a component, a step, an act, a tree's node) is
 * an object: it is built from a named recipe, has a parent, and keeps its state in fields that the world owns.
 */
#ifndef STEEPLE_C_OBJECTS_H
#define STEEPLE_C_OBJECTS_H

#include <steeple/c/types.h>

enum {
    STEEPLE_FIELD_BOOL,
    STEEPLE_FIELD_I8,
    STEEPLE_FIELD_U8,
    STEEPLE_FIELD_I16,
    STEEPLE_FIELD_U16,
    STEEPLE_FIELD_I32,
    STEEPLE_FIELD_U32,
    STEEPLE_FIELD_I64,
    STEEPLE_FIELD_U64,
    STEEPLE_FIELD_F32,
    STEEPLE_FIELD_F64,
    STEEPLE_FIELD_HANDLE,
    STEEPLE_FIELD_BLOCKS /**< A set of block bits, which saves write as block names. */
};

/** What a field means to a route: whether two states that differ in it alone may be taken for one. */
enum { STEEPLE_MATTERS, STEEPLE_INCIDENTAL, STEEPLE_PERIODIC };

/** A scalar, or an array of scalars, inside a piece of state. */
typedef struct steeple_field {
    const char* name; /**< Unique within the object. Saves are keyed by it. */
    uint32_t type;
    uint32_t offset; /**< Bytes from the start of the piece. */
    uint32_t count;  /**< 1 for a scalar. */
    uint32_t meaning;
    uint32_t period; /**< For STEEPLE_PERIODIC. */
} steeple_field;

/**
 * What a recipe's `create` is given. It is valid during that call only; the pointers it returns are valid until the
 * recipe's `destroy`. Every object of one kind must ask for the same state in the same order. After a failure these
 * functions return null, and the object is thrown away.
 */
typedef struct steeple_builder steeple_builder;
struct steeple_builder {
    uint32_t size;
    steeple_world* world;
    steeple_handle self;
    /** Storage for `size` bytes (at most 1 MiB, aligned to 8) that starts as `initial`, or as zeros if that is null. */
    void* (*state)(steeple_builder*, const void* initial, uint32_t size, const steeple_field* fields, uint32_t count);
    /** The live value of a declared tunable. */
    const float* (*tunable)(steeple_builder*, const char* name);
    /** The bit that stands for a block in a steeple_touch; 0 if the level has none of it. */
    const uint64_t* (*block)(steeple_builder*, const char* id);
    /** The index of a named flag in steeple_context::flags. Naming a flag declares it. */
    uint32_t (*flag)(steeple_builder*, const char* name);
    /** State that is a list, empty at first, of elements with these fields. Gives its number, for `elements`. */
    uint32_t (*list)(steeple_builder*, uint32_t element_size, const steeple_field* fields, uint32_t count);
};

/** What a kind is for. It decides the type of the recipe's `hooks`. */
enum {
    STEEPLE_ROLE_ENGINE,    /**< The engine's own containers. Cannot be defined. */
    STEEPLE_ROLE_MOD,       /**< steeple_mod_hooks */
    STEEPLE_ROLE_ENTITY,    /**< steeple_entity_hooks */
    STEEPLE_ROLE_COMPONENT, /**< steeple_component_hooks */
    STEEPLE_ROLE_LISTENER,  /**< None: it only has `on_event`. */
    STEEPLE_ROLE_STEP,      /**< steeple_step_hooks */
    STEEPLE_ROLE_BLOCK,     /**< steeple_block_hooks */
    STEEPLE_ROLE_LEAF,      /**< steeple_leaf_hooks */
    STEEPLE_ROLE_ACT        /**< steeple_act_hooks */
};

typedef struct steeple_event steeple_event;

/** How to build one kind of object. The host copies it. Any function may be null. */
typedef struct steeple_recipe {
    uint32_t size;
    uint32_t role;
    const char* kind;
    /** Further names that `find` knows this kind by: those of its base types. */
    const steeple_id* types;
    uint32_t type_count;
    /** The role's table, which starts with its own size. */
    const void* hooks;
    /** Constant data for `create`, shared by every fork and thread. The host owns it from `define` on. */
    void* data;
    void (*release)(void* data);
    /** Whether two `data` mean the same. Asked when a kind is defined twice; by default the pointers are compared. */
    bool (*same)(const void* data, const void* other);
    /**
     * Builds an instance and returns the `self` that its hooks get. It also runs when a restore or a fork needs the
     * object back, so it may do nothing but bind. By default `self` is the steeple_world.
     */
    void* (*create)(const void* data, steeple_builder* builder);
    void (*destroy)(void* self);
    /** Hears the events that the object listens to. `tag` is the number given to `listen`. */
    void (*on_event)(void* self, const steeple_event* event, uint32_t tag);
} steeple_recipe;

/** The pointers are valid until the object is renamed, destroyed or rebuilt by a restore. */
typedef struct steeple_object_info {
    const char* kind;
    const char* name;
    const char* owner; /**< The id of the mod that defined the kind, "steeple" or "program". */
    steeple_handle parent;
    uint32_t role;
    uint32_t argument_count;
    bool enabled;
} steeple_object_info;

/** A search among an object's children. A member that is 0 matches everything. */
typedef struct steeple_search {
    steeple_id type;      /**< A kind's name, or one of its `types`. */
    steeple_id name;      /**< The object's name. */
    steeple_handle after; /**< The match to go on from. */
    bool deep;            /**< Look at all descendants: depth first, parents first. */
} steeple_search;

typedef struct steeple_objects_table {
    uint32_t size;
    /** One name means one recipe. Defining the same recipe again does nothing; another under its name is an error. */
    void (*define)(steeple_world*, const steeple_recipe* recipe);
    /**
     * Makes an entity, component, listener or act. A null `parent` is the world; a component made there starts
     * detached. A null `name` is the kind's.
     */
    steeple_handle (*create)(steeple_world*, const char* kind, steeple_handle parent, const char* name,
                             const steeple_value* arguments, uint32_t argument_count);
    /** Destroys its descendants too. Its memory lasts until the tick ends. Repeating does nothing. */
    void (*destroy)(steeple_world*, steeple_handle);
    bool (*alive)(steeple_world*, steeple_handle);
    void (*set_enabled)(steeple_world*, steeple_handle, bool enabled);
    steeple_object_info (*info)(steeple_world*, steeple_handle);
    /** Of type STEEPLE_VALUE_NONE past the last. */
    steeple_value (*argument)(steeple_world*, steeple_handle, uint32_t index);
    steeple_handle (*find)(steeple_world*, steeple_handle parent, const steeple_search* search);
    bool (*is_a)(steeple_world*, steeple_handle, steeple_id type);
    /** The `self` that its recipe made. */
    void* (*instance)(steeple_world*, steeple_handle);
    /** Its first piece of state, such as a body's steeple_body. Valid while *structure_version stays. */
    void* (*data)(steeple_world*, steeple_handle);
    /** Any object's field by name. It is an error if the field is missing or of another type. */
    void* (*field)(steeple_world*, steeple_handle, const char* name, uint32_t type);
    /** A few lines about it for people. Valid until the next call of this function. */
    const char* (*describe)(steeple_world*, steeple_handle);
    /** Says that one of the object's hooks could not do its work. It is a fault of the kind's owner. */
    void (*fail)(steeple_world*, steeple_handle, const char* message);
    /** The elements of one of an object's lists, and their count. Valid until it is resized or the world restored. */
    void* (*elements)(steeple_world*, steeple_handle, uint32_t list, uint32_t* count);
    /** New elements are zeros. A list holds at most 1 MiB. */
    void (*resize)(steeple_world*, steeple_handle, uint32_t list, uint32_t count);
    /** Says that a look-up in `place` for `what`, as in "the act", found nothing. Using a null handle then names it. */
    void (*note_miss)(steeple_world*, steeple_handle place, const char* what, const char* name);
} steeple_objects_table;

#endif

// What the tables for drawing, sound, text and futures share.
#pragma once

#include "world/presentation/hook_chain.hpp"
#include "world/presentation/mod_pages.hpp"

#include <steeple/presentation.hpp>

namespace steeple::host {

inline constexpr std::size_t text_limit = 4096;

/// Things that mods ask for, and the filters that they go through.
template <class Item>
struct Channel {
    struct Request {
        const Owner* owner;
        Item item;
    };

    HookChain filters;
    std::deque<Request> requests = {};
    /// What the running filter has decided.
    std::optional<Item> replacement = {};
    bool vetoed = false;
};

struct LayerMove {
    std::string name, anchor;
    bool is_before;
};

/// Made on first use, so a tick pays nothing for it.
struct Presentation final : System {
    explicit Presentation(Store& store);
    void copy_declarations_to(Store& fork) override { fork.system<Presentation>().images = images; }

    HookChain layers;
    Channel<Sound> sounds;
    Channel<TextLine> lines;
    /// By owner and name: those defined, and the files read so far.
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Image>> images, image_files;
    /// By path.
    std::map<std::string, std::string> level_files;

    /// The frame being drawn. The running hook's layer is the last.
    DrawList frame;
    std::vector<std::string> hidden;
    std::vector<LayerMove> moves;
    std::size_t figure_count = 0;
    /// The file of the sound that is being filtered.
    std::string sound_file;
    std::set<std::string> reported;
    /// Those that wait for the player's answer.
    std::vector<Question> questions;
    /// Of the last frame that was finished.
    Flip last_view = Flip::none;
};

inline Presentation& presentation_of(const World& world) { return store_of(world).system<Presentation>(); }

/// A file in the owner's `assets`, or with "level:" before its name in the level's folder. Throws if it is missing or
/// outside. A program's own files are where it says.
std::filesystem::path asset_path(const Owner& owner, const std::string& file);

/// Empty unless it is a file inside the level's folder.
std::filesystem::path level_file_path(const Owner& owner, const std::string& file);
/// One that the owner has defined, or else its file, which is read once. Throws if that fails.
const std::shared_ptr<const Image>& find_image(const Owner& owner, const std::string& name);

} // namespace steeple::host

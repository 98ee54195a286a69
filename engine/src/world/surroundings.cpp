#include "world/surroundings.hpp"

#include "base/durable_file.hpp"
#include "base/json_setting.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"
#include "world/engine.hpp"

#include <fmt/format.h>

#include <fstream>

namespace steeple::host {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kept_lines = 500;
constexpr std::size_t store_limit = mebibyte / 4;
constexpr std::size_t log_file_limit = 4 * mebibyte;

} // namespace

void Surroundings::lend(const std::shared_ptr<Surroundings>& surroundings, const World& world) {
    Engine& engine = engine_of(world);
    engine.surroundings = surroundings;
    for (const std::string& line : std::exchange(engine.setup_log, {})) surroundings->log(line);
}

void Surroundings::log(const std::string& line) {
    if (lines.size() == kept_lines) lines.pop_front();
    lines.push_back(line);
    if (data_.empty()) return;
    if (const std::scoped_lock lock{log_mutex_}; unwritten_.size() < log_file_limit) unwritten_ += line + '\n';
    writer().post("log", [this] { write_log(); });
}

void Surroundings::write_log() {
    std::string text;
    {
        const std::scoped_lock lock{log_mutex_};
        text.swap(unwritten_);
    }
    const fs::path file = data_ / "mods.log";
    std::error_code error;
    if (fs::file_size(file, error) > log_file_limit && !error) fs::rename(file, data_ / "mods.old.log", error);
    fs::create_directories(data_, error);
    if (!(std::ofstream{file, std::ios::app} << text << std::flush))
        throw Error{file.string() + ": cannot be written. Check its permissions and the free space."};
}

fs::path Surroundings::folder_of(const std::string& mod) const {
    return data_.empty() ? data_ : data_ / "storage" / escape(mod, mod.starts_with('.') ? "." : "");
}

Surroundings::Values& Surroundings::store_of(const std::string& mod) {
    const auto [entry, is_new] = stores_.try_emplace(mod);
    const fs::path file = folder_of(mod) / "store.json";
    std::error_code error;
    if (!is_new || !fs::exists(file, error)) return entry->second;
    try {
        const std::string source = file.string();
        const nlohmann::json document = parse_json(read_bytes(file), source);
        const Setting root{&document, "", source};
        for (const std::string& key : root.keys()) entry->second[key] = root[key].text();
    } catch (const Error& cause) {
        fs::path aside;
        for (int number = 1; aside.empty() || fs::exists(aside, error); ++number)
            aside = folder_of(mod) / fmt::format("store.damaged-{}.json", number);
        fs::copy_file(file, aside, error);
        if (error) {
            stores_.erase(entry);
            throw;
        }
        fs::remove(file, error);
        messages_.push_back(fmt::format("{} It is kept as {}.", cause.what(), aside.filename().string()));
    }
    return entry->second;
}

const std::string* Surroundings::recall(const std::string& mod, const std::string& key) {
    if (data_.empty()) return nullptr;
    const Values& values = store_of(mod);
    return values.contains(key) ? &values.at(key) : nullptr;
}

void Surroundings::remember(const std::string& mod, const std::string& key, const char* value) {
    if (data_.empty()) return;
    Values next = store_of(mod);
    if (value != nullptr)
        next[key] = value;
    else
        next.erase(key);
    if (next == store_of(mod)) return;
    std::string text;
    try {
        text = nlohmann::json(next).dump(1, '\t') + '\n';
    } catch (const nlohmann::json::type_error&) {
        throw Error{
            fmt::format("{} or its value is not UTF-8. Keep other bytes in a file in the mod's folder.", excerpt(key))};
    }
    if (value != nullptr && text.size() > store_limit)
        throw Error{"a mod's store holds at most 256 KiB. Keep more in a file in the mod's folder."};
    store_of(mod) = std::move(next);
    writer().post("store " + mod, [file = folder_of(mod) / "store.json", text] { write_durably(file, text); });
}

std::vector<std::string> Surroundings::take_messages() {
    if (writer_) std::ranges::move(writer_->take_messages(), std::back_inserter(messages_));
    return std::exchange(messages_, {});
}

Surroundings* surroundings_of(const World& world) { return engine_of(world).surroundings.get(); }

} // namespace steeple::host

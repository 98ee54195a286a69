#include "frontend/notebook.hpp"

#include "base/durable_file.hpp"
#include "base/json_setting.hpp"
#include "base/text_file.hpp"
#include "base/words.hpp"

namespace steeple::host {

Notebook::Notebook(std::filesystem::path file) : file_{std::move(file)} {
    if (std::error_code ignored; !exists(file_, ignored)) return;
    try {
        const std::string source = file_.string();
        const nlohmann::json document = parse_json(read_bytes(file_, mebibyte), source);
        const Setting root{&document, "", source};
        for (const std::string& key : root.keys()) notes_[unescape(key)] = unescape(root[key].text());
    } catch (const Error&) {
        std::error_code ignored;
        copy_file(file_, file_.string() + ".damaged", ignored);
    }
}

std::string Notebook::text(const std::string& key) const { return notes_.contains(key) ? notes_.at(key) : ""; }
std::optional<std::int64_t> Notebook::number(const std::string& key) const { return parse_integer(text(key)); }

void Notebook::set(const std::string& key, const std::string& value) {
    if (std::exchange(notes_[key], value) == value || file_.empty()) return;
    nlohmann::json document;
    for (const auto& [name, note] : notes_) document[escape(name)] = escape(note);
    try {
        write_durably(file_, document.dump(1, '\t') + '\n');
    } catch (const Error&) { // the session says that the folder cannot be written
    }
}

} // namespace steeple::host

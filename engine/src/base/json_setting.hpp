// Reads typed values from JSON that people write.
#pragma once

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace steeple::host {

/// A value that knows where it is, for errors. A key that is missing and one that is null are both absent.
class Setting {
public:
    Setting(const nlohmann::json* value, std::string name, const std::string& source)
        : value_{value}, name_{std::move(name)}, source_{source} {}

    [[nodiscard]] bool present() const { return value_ != nullptr && !value_->is_null(); }

    [[nodiscard]] Setting operator[](const std::string& key) const {
        const bool found = present() && object().contains(key);
        return {found ? &object().at(key) : nullptr, name_.empty() ? key : name_ + "." + key, source_};
    }
    [[nodiscard]] std::vector<std::string> keys() const {
        std::vector<std::string> all;
        if (present())
            for (const auto& item : object().items()) all.push_back(item.key());
        return all;
    }
    [[nodiscard]] std::vector<Setting> elements() const {
        std::vector<Setting> all;
        if (!present()) return all;
        if (!value_->is_array()) refuse("a list in [ ]");
        for (const nlohmann::json& element : *value_)
            all.emplace_back(&element, fmt::format("{}[{}]", name_, all.size()), source_);
        return all;
    }

    [[nodiscard]] std::string text() const {
        if (!present()) return {};
        if (!value_->is_string()) refuse("text in double quotes");
        return value_->get<std::string>();
    }
    [[nodiscard]] std::string json_text() const { return value_->dump(); }
    [[nodiscard]] std::string block_id() const {
        if (text().find('.') == std::string::npos) refuse("a block's id, such as \"my_mod.spring\"");
        return text();
    }
    [[nodiscard]] float number(float absent, double limit) const {
        if (!present()) return absent;
        if (!value_->is_number() || std::abs(value_->get<double>()) > limit)
            refuse(fmt::format("a number from {:.9g} to {:.9g}, without quotes", -limit, limit));
        return value_->get<float>();
    }
    [[nodiscard]] float number_or_switch() const {
        if (value_->is_boolean()) return value_->get<bool>() ? 1 : 0;
        if (!value_->is_number()) refuse("a number, true or false, without quotes");
        return number(0, std::numeric_limits<float>::max());
    }
    [[nodiscard]] int whole(int absent, int least, int most, std::string_view what = "a whole number") const {
        if (!present()) return absent;
        const double number = value_->is_number() ? value_->get<double>() : std::nan("");
        if (number != std::floor(number) || number < least || number > most)
            refuse(fmt::format("{} from {} to {}{}", what, least, most, value_->is_string() ? ", without quotes" : ""));
        return static_cast<int>(number);
    }

    /// Other keys are left for other tools, unless they look like a slip for one of ours.
    void refuse_misspelt(const std::vector<std::string>& known) const {
        for (const std::string& key : keys())
            for (const std::string& name : known)
                if (key != name && key.size() < 32 &&
                    edit_distance(lower_case(key), name) <= (name.size() > 5 ? 2U : 1U))
                    refuse_key(key, {name});
    }
    void refuse_other_keys(const std::vector<std::string>& known) const {
        for (const std::string& key : keys())
            if (std::find(known.begin(), known.end(), key) == known.end()) refuse_key(key, known);
    }

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Error{fmt::format("{}: {} is {}. Make it {}.", source_, name_.empty() ? "the file" : excerpt(name_),
                                excerpt(value_->dump()), wanted)};
    }

private:
    [[nodiscard]] const nlohmann::json& object() const {
        if (!value_->is_object()) refuse("an object in { }");
        return *value_;
    }
    [[noreturn]] void refuse_key(const std::string& key, const std::vector<std::string>& known) const {
        throw Error{fmt::format("{}: there is no setting {}.{}", source_, excerpt((*this)[key].name_),
                                did_you_mean(lower_case(key), known))};
    }

    const nlohmann::json* value_;
    std::string name_;
    const std::string& source_;
};

} // namespace steeple::host

#include "core/values/json.h"
#include "core/values/json_text.h"
#include "core/values/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace idemlab {
namespace {

/// Receives nlohmann's events and keeps the limits. Builder turns scalars and finished containers into nodes.
template <typename Builder>
class JsonReader {
public:
    using Node = typename Builder::Node;
    using Member = std::pair<std::string, Node>;

    static Expected<Node> read(std::string_view text) {
        JsonReader reader(text);
        if (!nlohmann::json::sax_parse(text, &reader)) {
            return fail(std::move(reader.error_));
        }
        return std::move(reader.root_);
    }

    bool null() { return add(Builder::scalar(Value())); }
    bool boolean(bool value) { return add(Builder::scalar(value)); }
    bool number_integer(std::int64_t value) { return add(Builder::scalar(value)); }
    bool number_unsigned(std::uint64_t value) {
        return std::in_range<std::int64_t>(value)
                   ? number_integer(static_cast<std::int64_t>(value))
                   : number_float(static_cast<double>(value), std::to_string(value));
    }
    bool number_float(double value, const std::string& digits) { return add(Builder::number(value, digits)); }
    bool string(std::string& value) { return add(Builder::scalar(std::move(value))); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(); }
    bool start_array(std::size_t) { return open(); }
    bool key(std::string& name) {
        open_.back().name = std::move(name);
        return true;
    }
    bool end_array() { return add(Builder::list(close())); }

    bool end_object() {
        std::vector<Member> members = close();
        std::vector<const Member*> sorted(members.size());
        std::ranges::transform(members, sorted.begin(), [](const Member& member) { return &member; });
        const auto name = [](const Member* member) -> const std::string& { return member->first; };
        std::ranges::sort(sorted, sortsBeforeInUtf16, name);
        if (const auto twice = std::ranges::adjacent_find(sorted, {}, name); twice != sorted.end()) {
            error_.message = fmt::format("the JSON member '{}' appears twice", shortened(name(*twice), 60));
            return false;
        }
        return add(Builder::object(members, sorted));
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& cause) {
        const std::string_view before = text_.substr(0, position - 1);
        error_.line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
        error_.column = static_cast<int>(before.size() - before.rfind('\n'));
        // The library's text starts with its own position, and may go on to quote the input.
        std::string_view reason = cause.what();
        const std::size_t dash = reason.find(" - ");
        reason.remove_prefix(dash == std::string_view::npos ? reason.find("] ") + 2 : dash + 3);
        if (reason.starts_with("invalid literal")) {
            reason = "only true, false and null stand bare. Put text in straight double quotes, and remove "
                     "comments";
        }
        error_.message = "invalid JSON: " + shortened(reason.substr(0, reason.find("; last read")), 120);
        return false;
    }

private:
    struct Container {
        std::string name;
        std::vector<Member> members;
    };

    explicit JsonReader(std::string_view text) : text_(text) {}

    bool open() {
        open_.emplace_back();
        if (open_.size() > maxJsonDepth) {
            error_.message = fmt::format("the JSON is nested deeper than {} levels", maxJsonDepth);
        }
        return error_.message.empty();
    }

    std::vector<Member> close() {
        std::vector<Member> members = std::move(open_.back().members);
        open_.pop_back();
        return members;
    }

    bool add(Node node) {
        if (open_.empty()) {
            root_ = std::move(node);
        } else {
            open_.back().members.emplace_back(std::exchange(open_.back().name, {}), std::move(node));
        }
        return true;
    }

    std::string_view text_;
    std::vector<Container> open_;
    Node root_;
    Error error_;
};

struct ValueBuilder {
    using Node = Value;
    using Member = std::pair<std::string, Value>;

    static Value scalar(Value value) { return value; }
    static Value number(double value, const std::string&) { return value; }

    static Value list(const std::vector<Member>& members) {
        Array array;
        for (const Member& member : members) {
            array.append(member.second);
        }
        return array;
    }

    static Value object(const std::vector<Member>& members, const std::vector<const Member*>&) {
        Array array;
        for (const auto& [name, value] : members) {
            array.set(name, value);
        }
        return array;
    }
};

struct CanonicalBuilder {
    using Node = std::string;
    using Member = std::pair<std::string, std::string>;

    static std::string scalar(const Value& value) { return writeJson(value); }

    static std::string number(double value, const std::string& digits) {
        const bool isInteger = digits.find_first_not_of("-0123456789") == std::string::npos;
        return isInteger ? digits : writeJson(value);
    }

    static std::string list(const std::vector<Member>& members) {
        std::string text = "[";
        for (const Member& member : members) {
            text.append(text.size() > 1 ? "," : "").append(member.second);
        }
        return text + "]";
    }

    static std::string object(const std::vector<Member>&, const std::vector<const Member*>& sorted) {
        std::string text = "{";
        for (const Member* member : sorted) {
            appendJsonString(text.append(text.size() > 1 ? "," : ""), member->first);
            text.append(":").append(member->second);
        }
        return text + "}";
    }
};

} // namespace

Expected<Value> parseJson(std::string_view text) {
    return JsonReader<ValueBuilder>::read(text);
}

Expected<std::string> canonicalJson(std::string_view text) {
    return JsonReader<CanonicalBuilder>::read(text);
}

} // namespace idemlab

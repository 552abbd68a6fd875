#include "core/design/library/families.h"
#include "core/design/library/json.h"
#include "core/design/semantics/compare.h"
#include "core/design/semantics/convert.h"
#include "core/values/text.h"

#include <QCryptographicHash>
#include <QMessageAuthenticationCode>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <ranges>

namespace idemlab::php {

namespace {

using Hash = QCryptographicHash;

const std::map<std::string, Hash::Algorithm>& hashAlgorithms() {
    static const std::map<std::string, Hash::Algorithm> algorithms{
        {"md5", Hash::Md5},           {"sha1", Hash::Sha1},        {"sha224", Hash::Sha224},
        {"sha256", Hash::Sha256},     {"sha384", Hash::Sha384},    {"sha512", Hash::Sha512},
        {"sha3-256", Hash::Sha3_256}, {"sha3-512", Hash::Sha3_512}};
    return algorithms;
}

Hash::Algorithm algorithmNamed(const Value& name) {
    if (auto fault = hashAlgorithmFault(name.asString())) {
        throw Halt{*std::move(fault)};
    }
    return hashAlgorithms().at(lowerCase(name.asString()));
}

/// Encoding a byte costs several times what copying it does.
QByteArray bytesOf(Context& context, const Value& text) {
    context.spend(text.asString().size() / 8);
    return QByteArray::fromRawData(text.asString().data(), std::ssize(text.asString()));
}

Value digestText(const QByteArray& digest, const Value& binary) {
    return (binary.asBool() ? digest : digest.toHex()).toStdString();
}

template <Hash::Algorithm algorithm>
Value digestWith(Context& context, Arguments a) {
    return digestText(Hash::hash(bytesOf(context, a[0]), algorithm), a[1]);
}

Value digest(Context& context, Arguments a) {
    return digestText(Hash::hash(bytesOf(context, a[1]), algorithmNamed(a[0])), a[2]);
}

Value keyedDigest(Context& context, Arguments a) {
    const auto algorithm = algorithmNamed(a[0]);
    return digestText(
        QMessageAuthenticationCode::hash(bytesOf(context, a[1]), bytesOf(context, a[2]), algorithm), a[3]);
}

Value checksum(Context& context, Arguments a) {
    const QByteArray bytes = bytesOf(context, a[0]);
    boost::crc_32_type crc;
    crc.process_bytes(bytes.constData(), bytes.size());
    return std::int64_t{crc.checksum()};
}

Value hashesEqual(Context& context, Arguments a) {
    for (const int i : {0, 1}) {
        if (!a[i].isString()) {
            rejectArgument("hash_equals", i + 1, i == 0 ? "known_string" : "user_string",
                           "must be of type string, " + typeName(a[i]) + " given", "TypeError");
        }
    }
    return identical(context, a[0], a[1]);
}

/// JSON's functions throw only when their flags ask for it.
template <typename Attempt>
Value orFallback(std::int64_t flags, Value fallback, const Attempt& attempt) {
    try {
        return attempt();
    } catch (const Thrown&) {
        if ((flags & JsonThrowOnError) != 0) {
            throw;
        }
        return fallback;
    }
}

Value jsonEncode(Context& context, Arguments a) {
    return orFallback(a[1].asInt(), false,
                      [&] { return encodeJson(context, a[0], a[1].asInt(), a[2].asInt()); });
}

Value jsonDecode(Context& context, Arguments a) {
    std::int64_t flags = a[3].asInt();
    const std::int64_t depth = a[2].asInt();
    if (!a[0].asString().empty() && (depth <= 0 || depth > INT_MAX)) {
        rejectArgument("json_decode", 3, "depth",
                       depth <= 0 ? "must be greater than 0" : "must be less than 2147483647");
    }
    if (a[1].isBool()) {
        flags = a[1].asBool() ? flags | JsonObjectAsArray : flags & ~JsonObjectAsArray;
    }
    return orFallback(flags, {}, [&] { return decodeJson(context, a[0].asString(), flags, depth); });
}

} // namespace

std::optional<std::string> hashAlgorithmFault(std::string_view name) {
    if (hashAlgorithms().contains(lowerCase(name))) {
        return std::nullopt;
    }
    return fmt::format("a design cannot hash with '{}'. Use one of {}", shortened(name, 40),
                       fmt::join(std::views::keys(hashAlgorithms()), ", "));
}

std::vector<Builtin> encodingBuiltins() {
    return {
        {"hash(string $algo, string $data, bool $binary = false): string", digest},
        {"hash_hmac(string $algo, string $data, string $key, bool $binary = false): string", keyedDigest},
        {"md5(string $string, bool $binary = false): string", digestWith<Hash::Md5>},
        {"sha1(string $string, bool $binary = false): string", digestWith<Hash::Sha1>},
        {"crc32(string $string): int", checksum},
        {"hash_equals($known_string, $user_string): bool", hashesEqual, Builtin::Opaque},
        {"bin2hex(string $string): string",
         [](Context& c, Arguments a) -> Value { return bytesOf(c, a[0]).toHex().toStdString(); }},
        {"base64_encode(string $string): string",
         [](Context& c, Arguments a) -> Value { return bytesOf(c, a[0]).toBase64().toStdString(); }},
        {"rawurlencode(string $string): string",
         [](Context& c, Arguments a) -> Value { return bytesOf(c, a[0]).toPercentEncoding().toStdString(); }},
        {"json_encode(mixed $value, int $flags = 0, int $depth = 512): string|false", jsonEncode},
        {"json_decode(string $json, ?bool $associative = null, int $depth = 512, int $flags = 0)",
         jsonDecode},
    };
}

} // namespace idemlab::php

#include "core/trace/property.h"

#include "core/values/phrase.h"

namespace idemlab {
namespace {

struct PropertyText {
    Phrase title;
    Phrase meaning;
};

constexpr std::array<PropertyText, Names<Property>::all.size()> propertyTexts{{
    {translate("Property", "One effect"),
     translate("Property", "No intent causes two effects, and no key does within 24 hours.")},
    {translate("Property", "Own reply"),
     translate("Property", "No answer carries the result of another intent.")},
    {translate("Property", "Same reply"),
     translate("Property", "Every success or decline for one intent has the same status and body.")},
    {translate("Property", "Truthful"),
     translate("Property",
               "A client that believes done has its effect, and one that believes failed never gets one.")},
    {translate("Property", "Progress"),
     translate("Property",
               "Once the faults stop, every client gets a final answer and every key gets its work done.")},
    {translate("Property", "Clean logs"), translate("Property", "No log line contains a card number.")},
    {translate("Property", "Latest wins"),
     translate("Property", "An older write never replaces a newer one.")},
}};

} // namespace

PropertySet::PropertySet(std::initializer_list<Property> properties) {
    for (const Property property : properties) {
        add(property);
    }
}

PropertySet PropertySet::all() {
    PropertySet set;
    set.bits_.set();
    return set;
}

std::vector<Property> PropertySet::list() const {
    std::vector<Property> members;
    for (const Property property : allOf<Property>()) {
        if (contains(property)) {
            members.push_back(property);
        }
    }
    return members;
}

std::vector<std::string> PropertySet::names() const {
    std::vector<std::string> result;
    for (const Property property : list()) {
        result.emplace_back(nameOf(property));
    }
    return result;
}

PropertySet PropertySet::operator&(PropertySet other) const {
    other.bits_ &= bits_;
    return other;
}

PropertySet PropertySet::operator|(PropertySet other) const {
    other.bits_ |= bits_;
    return other;
}

std::string titleOf(Property property) {
    return propertyTexts[static_cast<std::size_t>(property)].title;
}

std::string meaningOf(Property property) {
    return propertyTexts[static_cast<std::size_t>(property)].meaning;
}

} // namespace idemlab

#pragma once

#include "ui/exercise/desk.h"
#include "ui/exercise/pieces.h"

namespace idemlab::ui {

// Each fills the page of one part with controls for the answer that the desk shows.

void fillOutcomePage(Pile& page, Desk& desk);
void fillDesignPage(Pile& page, Desk& desk);
void fillUnsafePage(Pile& page, Desk& desk);
void fillChecksPage(Pile& page, Desk& desk);
void fillExplanationPage(Pile& page, Desk& desk);

void addHeading(Pile& page, const QString& text);

/// What the run on the workbench comes to, ways to change it, and a button that takes it into the answer.
void addRunTaker(Pile& page, const Desk& desk, const QString& name, const QString& text,
                 std::function<void()> take);

/// A caption and a list, or in the worked solution its value.
void addChoice(Pile& page, const Desk& desk, const QString& name, const QString& caption,
               const QList<ChoiceList::Item>& items, const QVariant& current,
               const std::function<void(const QVariant&)>& choose);

/// A choice of a count in a map, where `nothing` stands for leaving it out.
template <typename Key, typename Edit>
void addCount(Pile& page, const Desk& desk, const QString& name, const QString& caption,
              const QString& nothing, const std::map<Key, std::int64_t>& counts, const Key& key,
              Edit editCounts) {
    QList<ChoiceList::Item> items{{nothing, {}}};
    for (qlonglong count = 0; count <= 6; ++count) {
        items.append({QString::number(count), count});
    }
    addChoice(page, desk, name, caption, items,
              counts.contains(key) ? QVariant(qlonglong{counts.at(key)}) : QVariant(),
              [key, editCounts](const QVariant& count) {
                  editCounts([&](std::map<Key, std::int64_t>& edited) {
                      edited.erase(key);
                      if (count.isValid()) {
                          edited[key] = count.toLongLong();
                      }
                  });
              });
}

/// Such as "Charges".
[[nodiscard]] QString effectsCaption(Operation kind);

} // namespace idemlab::ui

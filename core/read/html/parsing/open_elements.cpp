#include "core/read/html/parsing/open_elements.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

/// How far inside a table a part lies. It closes the open parts that lie as far inside, or further.
int tableRank(std::string_view name) {
    if (name == "td" || name == "th")
        return 3;
    if (name == "tr")
        return 2;
    return name == "table" ? 0 : 1;
}

constexpr auto never = [](const auto&) { return false; };

} // namespace

template <class Wanted, class Barrier>
std::size_t OpenElements::find(Wanted wanted, Barrier barrier) const {
    for (std::size_t i = depth(); i-- > 0;) {
        if (wanted(stack_[i]))
            return i;
        if (barrier(stack_[i]))
            break;
    }
    return depth();
}

std::size_t OpenElements::findInScope(std::string_view name) const {
    return find([&](const Element& e) { return e.name == name; },
                [&](const Element& e) {
                    return e.traits.scope || (name == "p" && e.name == "button") ||
                           (name == "li" && (e.name == "ul" || e.name == "ol"));
                });
}

void OpenElements::closeFrom(std::size_t index) {
    for (; depth() > index; stack_.pop_back())
        if (!stack_.back().traits.special)
            markup_.append("</").append(stack_.back().name).append(">");
}

/// False for a part outside any table, which a parser ignores.
bool OpenElements::makeRoomInTable(const std::string& name) {
    const auto isPart = [](const Element& e) { return e.traits.tablePart; };
    if (name == "table") {
        if (const std::size_t part = find(isPart, never);
            part < depth() && !isAmong(stack_[part].name, "td th caption"))
            close(name, traitsOf(name));
        return true;
    }
    const std::size_t holder = find(
        [&](const Element& e) {
            return isPart(e) && tableRank(e.name) < tableRank(name) && e.name != "caption" && e.name != "colgroup";
        },
        never);
    if (holder == depth())
        return false;
    closeFrom(holder + 1);
    return true;
}

void OpenElements::open(const std::string& name, TagTraits traits) {
    if (traits.tablePart && !makeRoomInTable(name))
        return;
    if (name == "form" && find([](const Element& e) { return e.name == "form"; }, never) < depth())
        return;
    if (const bool item = name == "li"; item || name == "dd" || name == "dt")
        closeFrom(find([&](const Element& e) { return item ? e.name == "li" : e.name == "dd" || e.name == "dt"; },
                       [](const Element& e) { return e.traits.special && !isAmong(e.name, "address div p"); }));
    if (traits.closesP)
        closeFrom(findInScope("p"));
    if (name == "input" || name == "textarea")
        closeFrom(findInScope("select"));
    if (isAmong(name, "a nobr button select"))
        close(name, traits);
    if (const std::string_view siblings = "option optgroup rb rp rt";
        !stack_.empty() && ((traits.heading && stack_.back().traits.heading) ||
                            (isAmong(name, siblings) && isAmong(stack_.back().name, siblings))))
        closeFrom(depth() - 1);
    if (!traits.isVoid && !traits.rawText)
        stack_.push_back({name, traits, name == "x-svg" || name == "x-math" || (inForeignContent() && !traits.block)});
}

bool OpenElements::close(const std::string& name, TagTraits traits) {
    const auto named = [&](const Element& e) { return e.name == name; };
    std::size_t index = 0;
    if (traits.tablePart)
        index = find(named, [](const Element& e) { return e.name == "table"; });
    else if (traits.heading)
        index =
            find([](const Element& e) { return e.traits.heading; }, [](const Element& e) { return e.traits.scope; });
    else if (traits.special || traits.formatting)
        index = findInScope(name);
    else
        index = find(named, [](const Element& e) { return e.traits.special; });
    if (index == depth())
        return false;

    const auto element = stack_.begin() + static_cast<std::ptrdiff_t>(index);
    if (name == "form" ||
        (traits.formatting && std::any_of(element, stack_.end(), [](const Element& e) { return e.traits.special; }))) {
        stack_.erase(element); // what it holds stays open
    } else {
        closeFrom(index + 1);
        stack_.pop_back();
    }
    return true;
}

} // namespace chunkscope::html

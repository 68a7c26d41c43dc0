#include "core/clean/pii/names/lexicon.h"

#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <unordered_map>

#include <unicode/locid.h>
#include <unicode/timezone.h>

namespace chunkscope::cleaning {

namespace {

/// In the order of Role.
constexpr std::array lists{
    "aaron abdul abigail adam adrian agnes ahmad ahmed aisha akira alan albert alberto alejandro aleksandr alessandro "
    "alex alexander alexandra alexei alfred ali alice alicia alison amanda amelia amir amit amy ana anders andre "
    "andrea andreas andrei andrew andy angela anita ann anna anne annie anthony anton antonio arjun arthur ashley "
    "astrid barbara beatrice ben benjamin bernard beth betty beverly bill billy bob bobby boris brandon brenda brian "
    "bruce bruno bryan caleb camille carl carla carlos carmen carol caroline carolyn catherine charles charlie "
    "charlotte cheryl chloe chris christina christine christopher cindy claire clara claudia colin connor craig "
    "cynthia dan daniel daniela danielle danny dave david deborah debra denise dennis derek diana diane diego dmitri "
    "dominic donald donna doris dorothy douglas dylan ed eduardo edward eleanor elena eli elijah elisabeth elizabeth "
    "ella ellen emil emily emma eric erica erik erin ernest esther ethan eugene eva evan evelyn fatima felix fernando "
    "fiona frances francesca francesco francis françois frank fred frederick friedrich gabriel gabriela gary george "
    "gerald giovanni giulia giuseppe gloria gordon grace graham greg gregory hana hannah hans harold harry hassan "
    "heather heidi helen helena helga henri henrik henry hiroshi howard hugh hugo hussein ian ibrahim igor ines "
    "ingrid irene irina isaac isabel isabella isabelle ivan jack jacob jacqueline jacques jake james jamie jan jane "
    "janet janice jason javier jean jeff jeffrey jennifer jenny jens jeremy jerry jesse jessica jill jim jimmy joan "
    "joanna joão joe joel johan johann johanna johannes john johnny jon jonas jonathan jorge jose josé josef joseph "
    "josh joshua joyce juan judith judy julia julian julie jürgen justin karen karim karin karl kate katherine "
    "kathleen kathryn kathy katie kayla keith kelly ken kenji kenneth kevin kim kimberly klaus kyle larry lars laura "
    "lauren lawrence leah lena leo leon leonard liam linda lisa lori louis louise luca lucas lucia lucy luigi luis "
    "lukas luke madeleine manuel marc marco marcus margaret maria maría marie marilyn mario marion mark marta martha "
    "martin mary mateo matt matteo matthew matthias megan mehmet mei melanie melissa mia michael michel michelle "
    "miguel mike mikhail miriam mohamed mohammad mohammed molly monica monika muhammad mustafa nadia nancy naomi "
    "natalia natalie natasha nathan neil nicholas nick nicolas nicole nikolai nina noah nora norman olga oliver "
    "olivia omar oscar otto pablo pamela paolo patricia patrick paul paula pavel pedro peter petra philip philippe "
    "pierre piotr priya rachel rafael rahul raj ralph randy ravi raymond rebecca ricardo richard rick rita robert "
    "roberto roger ronald rosa roy russell ruth ryan sabine sally sam samantha samuel sandra sanjay sara sarah scott "
    "sean sebastian sergei sergio sharon shirley silvia simon simone sofia sonia sophia sophie stanley stefan "
    "stephanie stephen steve steven stuart susan susanne sven svetlana sylvia takashi tatiana ted teresa terry "
    "theodore theresa thomas tim timothy tina tobias todd tom tomas tony tyler ursula valerie vanessa vera veronica "
    "victor victoria viktor vincent vladimir walter wayne wei wendy wilhelm william willie wolfgang yuki yusuf yvonne "
    "zachary zoe",

    "mr mrs ms miss mx dr prof professor sir dame madam madame mme mlle monsieur herr herrn frau señor señora sra "
    "signor signora rev reverend rabbi imam senator sen congressman congresswoman judge sergeant sgt lieutenant lt "
    "colonel captain capt admiral detective constable prince princess countess duchess baron baroness aunt uncle",

    "dear hi hello hey thanks regards sincerely cheers congratulations sorry attn signed named called i'm i’m am son "
    "sons daughter daughters wife husband spouse partner mother father mom mum dad brother sister cousin niece nephew "
    "grandmother grandfather grandson granddaughter child children kid kids baby friend friends neighbour neighbor "
    "colleague boss manager assistant secretary director president chairman minister chancellor governor mayor "
    "officer general count king queen lord lady doctor nurse patient client customer tenant landlord applicant "
    "employee student teacher coach author authors writer editor poet artist singer actor actress composer producer "
    "founder founders ceo spokesman spokeswoman spokesperson lawyer attorney witness defendant plaintiff ask asked "
    "tell told thank meet met",

    "said says asked asks replied answered wrote writes told tells added explained argued recalled remarked whispered "
    "shouted cried smiled laughed nodded sighed thinks thought believes believed felt knew wants wanted agreed "
    "admitted insisted complained apologised apologized phoned emailed signed died married retired resigned graduated "
    "lives lived spoke sang who whom himself herself née jr sr phd esq et",

    "van von de der den del della di da dos du la le ter ten bin ibn al el",

    "africa america americas asia europe antarctica oceania britain england scotland wales holland korea siberia "
    "alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho illinois indiana "
    "iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana "
    "nebraska nevada hampshire carolina dakota ohio oklahoma oregon pennsylvania tennessee texas utah vermont "
    "virginia washington wisconsin wyoming ontario quebec boston seattle atlanta dallas houston miami philadelphia "
    "beijing delhi mumbai munich hamburg frankfurt geneva milan barcelona petersburg manchester edinburgh oxford "
    "cambridge atlantic pacific american european african asian british indian canadian australian mexican swiss "
    "austrian christian muslim jewish january february march april may june july august september october november "
    "december monday tuesday wednesday thursday friday saturday sunday christmas easter god internet google microsoft "
    "amazon facebook twitter linux",

    "inc ltd llc llp plc gmbh ag corp corporation co company group holdings partners associates bank insurance "
    "university college school academy institute foundation association society museum library hospital clinic church "
    "cathedral theatre theater hotel restaurant club fc press times journal news magazine records studios "
    "systems technologies software labs street st avenue ave road rd boulevard blvd drive square plaza rue via calle "
    "strasse straße suite apt airport station bridge tower center centre stadium city county province district state "
    "states republic kingdom island islands river lake mount mountains valley bay sea ocean beach fort port san santa "
    "los las saint new north south east northern southern eastern western act award prize cup festival war battle "
    "theorem lemma law equation method model algorithm test syndrome disease virus license licence project",

    "in at near into across throughout outside inside around via the a an this these its using per",

    "a an the and or but nor if when while where why how what who which that this these those there here then than so "
    "as at by for from in into of on to with without after before about is are was were be been am do does did has "
    "have had can could may might must shall should will would not no yes i you he she it we they me him her us them "
    "my your his its our their please all any some each both also just now oh well"};

static_assert(lists.size() == static_cast<std::size_t>(Role::Function) + 1);

using Roles = std::unordered_map<std::string, std::uint16_t>;

constexpr std::uint16_t bitOf(Role role) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(role));
}

void addWords(Roles& roles, std::string_view list, Role role) {
    while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find_first_of(" _"));
        roles[std::string(word)] |= bitOf(role);
        list.remove_prefix(std::min(word.size() + 1, list.size()));
    }
}

/// ICU knows the countries, the main languages and, by their time zones, some hundred cities.
void addPlaces(Roles& roles) {
    const auto add = [&](const icu::UnicodeString& name) {
        std::string bytes;
        addWords(roles, lowerCase(name.toUTF8String(bytes)), Role::Place);
    };
    icu::UnicodeString name;
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code)
        add(icu::Locale("", *code).getDisplayCountry(icu::Locale::getEnglish(), name));
    for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code)
        if (std::string_view(*code).size() == 2)
            add(icu::Locale(*code).getDisplayLanguage(icu::Locale::getEnglish(), name));
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::StringEnumeration> zones(
        icu::TimeZone::createTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL_LOCATION, nullptr, nullptr, status));
    while (const icu::UnicodeString* zone = zones ? zones->snext(status) : nullptr)
        if (zone->indexOf(u'/') == zone->lastIndexOf(u'/') && zone->startsWith(u"Antarctica", 10) == 0)
            add(zone->tempSubString(zone->lastIndexOf(u'/') + 1));
}

} // namespace

bool hasRole(std::string_view word, Role role) {
    static const Roles roles = [] {
        Roles all;
        for (std::size_t index = 0; index < lists.size(); ++index)
            addWords(all, lists[index], static_cast<Role>(index));
        addPlaces(all);
        return all;
    }();
    const auto found = roles.find(std::string(word));
    return found != roles.end() && (found->second & bitOf(role)) != 0;
}

bool endsLikeSurname(std::string_view word) {
    constexpr std::array endings{"sson", "son", "sen",  "dóttir", "ová",    "ova",  "eva", "ov",
                                 "ev",   "ski", "ska",  "sky",    "wicz",   "vich", "ić",  "enko",
                                 "escu", "ez",  "mann", "stein",  "poulos", "inen", "oğlu"};
    constexpr std::size_t shortestStem = 3;
    return word.starts_with("mc") || word.starts_with("o'") || word.starts_with("o’") ||
           std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) {
               return word.ends_with(ending) && word.size() >= ending.size() + shortestStem;
           });
}

} // namespace chunkscope::cleaning

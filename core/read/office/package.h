#pragma once

#include "core/read/document_builder.h"
#include "core/read/office/office.h"
#include "core/read/office/omissions.h"
#include "core/recipe/recipe.h"

namespace chunkscope::office {

enum class PackageKind { Other, Word, PowerPoint, Excel, BinaryExcel };

/// An XML part with the way to the parts that it refers to. One that is absent has no root.
struct Part {
    XmlDocument xml;
    /// Names of parts inside the package, by the relationship's id and by the last word of its type.
    std::map<std::string, std::string, std::less<>> targetOfId;
    std::multimap<std::string, std::string, std::less<>> targetsOfType;

    Xml root() const { return xml.root(); }
    /// The first of a type such as "styles"; empty if there is none.
    std::string target(std::string_view type) const;
    /// Empty if there is no such relationship.
    std::string targetWithId(std::string_view id) const;
};

/// One reading of an Office Open XML file. Parts are found by their relationships, and external ones never followed.
class Package {
public:
    /// Throws an Error that says what the bytes are, if they are not of the `expected` kind. They must outlive it.
    Package(std::string_view bytes, PackageKind expected, const ReadOptions& options, const Work& work);

    /// By content alone. Never throws an Error.
    static PackageKind kindOf(std::string_view bytes);

    Part mainPart() { return load(mainName_); }
    /// An empty name gives an absent part. So does one that the archive lacks, with a warning.
    Part load(const std::string& name);
    Part loadById(const Part& from, std::string_view id);
    /// Loads a part that is mostly one long list, as containers::XmlListReader does. `work` is told how far it has
    /// come.
    Part loadList(const std::string& name, std::string_view list, std::string_view item,
                  const std::function<void(Xml)>& visit, const Work& work);
    /// Of a part that is not XML; empty if the archive lacks it.
    std::string bytesOf(const std::string& name);

    void charge(std::size_t bytes) { archive_.charge(bytes); }
    void omit(Omission kind, std::size_t count = 1) { omissions_.add(kind, count); }
    const ReadOptions& options() const { return options_; }
    const Work& work() const { return work_; }

    /// The title among the file's properties, unless it is one that programs put there by themselves.
    std::string declaredTitle();
    /// The builder's document, with the warnings on what was omitted.
    Document finish(DocumentBuilder& builder) const;

private:
    Package(std::string_view bytes, const ReadOptions& options, const Work& work);
    XmlDocument parse(const std::string& name);
    void readRelationships(const std::string& name, Part& part);
    PackageKind findMainPart();

    Archive archive_;
    ReadOptions options_;
    Work work_;
    Part top_;
    std::string mainName_;
    Omissions omissions_;
};

} // namespace chunkscope::office

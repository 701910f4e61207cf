// The part of a Workspace that answers the protocol's `LanguageCalls`.
#include <nlohmann/json.hpp>

#include "language/service.h"
#include "studio/files/workspace.h"

namespace greenroom::studio {

void Workspace::serve_the_language(Api& api) {
    using language::Cursor;
    using language::Service;
    const auto on = [&](const char* name, auto ask) {
        api.on(name, [this, ask](const Request& request) {
            tools::Drafts drafts = drafts_in(request);
            Service service(open(std::move(drafts)),
                            [this](const std::string& path) { return name_of(path); });
            const auto count = [&](const char* field) {
                return static_cast<uint32_t>(request.number(field, 0, UINT32_MAX));
            };
            Cursor cursor{"", {count("line"), count("character")}};
            for (const language::Script& script : service.index().scripts()) {
                if (name_of(script.path) == request.text("file")) cursor.path = script.path;
            }
            return Json{{"result", ask(service, cursor, request)}};
        });
    };
    on("hover",
       [](Service& service, const Cursor& at, const Request&) { return service.hover(at); });
    on("completion",
       [](Service& service, const Cursor& at, const Request&) { return service.completion(at); });
    on("definition",
       [](Service& service, const Cursor& at, const Request&) { return service.definition(at); });
    on("references", [](Service& service, const Cursor& at, const Request&) {
        return service.references(at, true);
    });
    on("rename", [](Service& service, const Cursor& at, const Request& request) {
        return service.rename(at, request.text("name"));
    });
    api.on("formatting", [](const Request& request) {
        return Json{{"result", language::formatting("script", request.text("text"))}};
    });
}

}  // namespace greenroom::studio

#include "compiler/modules.h"

#include <array>

#include "compiler/characters.h"
#include "compiler/limits.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

// The standard library is built in, so that it is found wherever the compiler is.
const std::initializer_list<gr_source> kStandardLibrary{
#include "compiler/standard_library.inc"
};

bool has_decomposed(std::string_view name) {
    for (; !name.empty(); name.remove_prefix(1)) {
        if (is_decomposed(first_character(name).code)) return true;
    }
    return false;
}

class Loader {
public:
    Loader(const gr_compile_options& options, std::deque<Module>& modules, Diagnostics& diagnostics)
        : options_(options), modules_(modules), diagnostics_(diagnostics) {}

    bool load() {
        for (size_t i = 0; i < options_.source_count && !too_much_; ++i) add(options_.sources[i]);
        // NOLINTNEXTLINE(modernize-loop-convert): the modules grow meanwhile.
        for (size_t i = 0; i < modules_.size() && !too_much_ && !diagnostics_.is_full(); ++i) {
            for (const syntax::Script::Use& use : modules_[i].script.uses) {
                if (Module* used = find(use)) modules_[i].uses.push_back(used);
            }
        }
        if (readable_ && !diagnostics_.has_errors()) leave_aims_to_planner();
        return readable_;
    }

private:
    // Whether anyone has written a plan for an aim is known only once every script has been read.
    void leave_aims_to_planner() {
        const auto planner = by_name_.find("std.reasoning");
        if (planner == by_name_.end()) return;
        std::set<std::string> written;
        const auto note = [&](const std::vector<syntax::Plan>& plans) {
            for (const syntax::Plan& plan : plans) written.emplace(plan.name.text);
        };
        for (const Module& module : modules_) {
            note(module.script.plans);
            for (const syntax::Role& role : module.script.roles) note(role.plans);
        }
        for (Module& module : modules_) {
            std::set<std::string> planned(module.script.aims.begin(), module.script.aims.end());
            std::erase_if(planned, [&](const std::string& aim) { return written.contains(aim); });
            if (planned.empty() || module.distance_to(*planner->second) < 0) continue;
            module.script = Parser(module.source, diagnostics_, std::move(planned)).script();
        }
    }
    void refuse(Code code, Span span, std::string message, std::string help) {
        diagnostics_.report(code, span, std::move(message), std::move(help));
        readable_ = false;
    }

    Module& add(const gr_source& given) {
        bytes_ += given.size;
        too_much_ = bytes_ > limits::kProductionBytes || modules_.size() == limits::kScripts;
        const bool too_large = given.size > GR_MAX_SCRIPT_BYTES;
        const std::string_view bytes(given.bytes, too_large || too_much_ ? 0 : given.size);
        Module& module = modules_.emplace_back(Source(given.module, given.path, bytes));
        const Span start{&module.source, 0, 0};

        if (too_large) {
            refuse(Code::Limit, start,
                   fmt::format("a script may be at most {} MiB", GR_MAX_SCRIPT_BYTES >> 20),
                   "split it into modules");
        } else if (too_much_) {
            refuse(Code::Limit, start,
                   fmt::format("a production may have at most {} scripts and {} MiB",
                               limits::kScripts, limits::kProductionBytes >> 20),
                   "");
        } else if (const auto [other, added] = by_name_.emplace(module.source.module(), &module);
                   !added) {
            refuse(Code::Duplicate, start,
                   fmt::format("this script and {} are both the module '{}'",
                               other->second->source.path(), given.module),
                   "rename one of them");
        } else if (check_encoding(module.source, diagnostics_)) {
            module.script = Parser(module.source, diagnostics_).script();
        } else {
            readable_ = false;
        }
        return module;
    }

    Module* find(const syntax::Script::Use& use) {
        if (const auto found = by_name_.find(use.module); found != by_name_.end())
            return found->second;
        // A name of dots and words cannot lead a host outside the production.
        const bool well_formed =
            use.module.find("..") == std::string::npos && use.module.find('/') == std::string::npos;
        gr_source source{};
        if (well_formed && options_.find_module &&
            options_.find_module(options_.user, use.module.c_str(), &source) && source.path &&
            (source.bytes || source.size == 0)) {
            source.module = use.module.c_str();
            return &add(source);
        }
        std::vector<std::string_view> known;
        for (const gr_source& standard : kStandardLibrary) {
            if (use.module == standard.module) return &add(standard);
            known.emplace_back(standard.module);
        }
        for (const Module& module : modules_) known.emplace_back(module.source.module());

        if (const auto lookalike = std::ranges::find_if(known, has_decomposed);
            lookalike != known.end()) {
            refuse(Code::Module, use.span, fmt::format("there is no module '{}'", use.module),
                   fmt::format("the file name of '{}' has a separate combining accent; rename it",
                               *lookalike));
            return nullptr;
        }
        std::string path = use.module;
        std::ranges::replace(path, '.', '/');
        const bool is_path = !well_formed || use.module.ends_with(".role");
        refuse(Code::Module, use.span, fmt::format("there is no module '{}'", use.module),
               is_path ? "write the folders and the name with dots between, and no '.role'"
                       : suggest(use.module, known,
                                 fmt::format("it would be the script {}.role", path)));
        return nullptr;
    }

    const gr_compile_options& options_;
    std::deque<Module>& modules_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, Module*> by_name_;
    size_t bytes_ = 0;
    bool too_much_ = false;
    bool readable_ = true;
};

}  // namespace

int Module::distance_to(const Module& other) {
    if (distances_.empty()) {
        distances_[this] = 0;
        for (std::deque<const Module*> queue{this}; !queue.empty(); queue.pop_front()) {
            const int next = distances_[queue.front()] + 1;
            for (const Module* used : queue.front()->uses) {
                if (distances_.emplace(used, next).second) queue.push_back(used);
            }
        }
    }
    const auto found = distances_.find(&other);
    return found == distances_.end() ? -1 : found->second;
}

std::string_view standard_module_with(std::string_view name) {
    const auto is_it = [name](const auto& declaration) { return declaration.name.text == name; };
    for (const gr_source& standard : kStandardLibrary) {
        const Source source(standard.module, standard.path, {standard.bytes, standard.size});
        if (source.text().find(name) == std::string_view::npos) continue;
        Diagnostics unused;
        const syntax::Script script = Parser(source, unused).script();
        if (std::ranges::any_of(script.kinds, is_it) || std::ranges::any_of(script.roles, is_it) ||
            std::ranges::any_of(script.primitives, is_it))
            return standard.module;
    }
    return {};
}

bool load_modules(const gr_compile_options& options, std::deque<Module>& modules,
                  Diagnostics& diagnostics) {
    return Loader(options, modules, diagnostics).load();
}

}  // namespace gr::compiler

#pragma once

#include <map>
#include <memory>

#include "compiler/clauses.h"
#include "compiler/concordance.h"
#include "compiler/modules.h"
#include "program/program.h"

namespace gr::compiler {

class Scope;

/// A role as it was written.
struct RoleSource {
    const syntax::Role* syntax = nullptr;
    Module* module = nullptr;
    Id kind = kNone;
    /// The roles that it is made of: each after those it extends, and itself last.
    std::vector<const RoleSource*> lineage;

    bool includes(const RoleSource* other) const {
        return std::ranges::find(lineage, other) != lineage.end();
    }
};

/// Something declared at the top of a script.
struct Global {
    enum class Kind : uint8_t {
        EntityKind,
        Enumeration,
        Channel,
        Action,
        Relation,
        Function,
        Plan,
        Member
    };

    Kind kind = Kind::EntityKind;
    syntax::Name name;
    Module* module = nullptr;
    /// In the program's table for its kind. A member has that of its enumeration.
    Id id = kNone;
    const syntax::Primitive* primitive = nullptr;
    const syntax::Function* function = nullptr;
    const syntax::Plan* plan = nullptr;
};

/// A part of a scene, with the names that it takes along as the parameters of a plan.
struct PartSource {
    std::string name;
    syntax::Plan plan;
    std::vector<Parameter> parameters;
    Module* module = nullptr;
    /// Only this role and its heirs can play it.
    const RoleSource* role = nullptr;
};

/// Such as "main.role:3".
std::string where(Span span);

/// What all of one compilation shares: the program being built, and the names at the top level.
class Compilation {
public:
    Compilation(std::deque<Module>& modules, Program& built, Diagnostics& reports);
    Compilation(const Compilation&) = delete;
    Compilation& operator=(const Compilation&) = delete;
    ~Compilation();

    void compile();

    // names.cpp
    /// The nearest that `from` can see, other than members of enumerations; null if there is none.
    const Global* find(syntax::Name name, Module& from);
    /// The same, for a name that is not being used to mean it.
    const Global* find_namesake(syntax::Name name, Module& from);
    std::vector<const Global*> find_all(std::string_view name, Module& from, Global::Kind kind);
    /// These tell the concordance, if there is one.
    void note(syntax::Name use, syntax::Name meant, Concordance::Tie tie = Concordance::Tie::Firm);
    void note_type(syntax::Name declared, Type type);
    void note_sense(syntax::Name use);
    /// For a name that means a goal or an action of whichever role has one.
    void note_deed(syntax::Name use);
    /// Its bit, or zero after reporting that there is no such channel.
    uint64_t channel(syntax::Name name, Module& from);
    const std::deque<Global>& globals() const { return globals_; }
    const std::deque<RoleSource>& roles() const { return roles_; }
    /// Reports an unknown name. It may be a slip for one of `also`, or for a visible global that
    /// is of one of `kinds`.
    void report_unknown(syntax::Name name, Module& from, std::string_view what,
                        std::initializer_list<Global::Kind> kinds,
                        std::vector<std::string_view> also = {}, std::string advice = {});
    void report_duplicate(syntax::Name name, Span earlier);
    void warn_if_reserved(syntax::Name declared);
    /// Of every plan for a goal of that name, in any role or none.
    std::vector<std::string_view> plan_labels(std::string_view goal) const;
    /// Such as "a sensor".
    std::string_view describe(const Global& global) const;
    static std::string_view describe(Goal::Form form);

    // types.cpp
    Type resolve(const syntax::Type& type, Module& from);
    bool is_assignable(Type from, Type to) const;
    /// The narrowest type that both can be assigned to.
    std::optional<Type> common(Type a, Type b) const;
    /// With its article, as in "a Number".
    std::string describe(Type type) const;

    // senses.cpp
    /// Its position, or kNone.
    Id find_sense(std::string_view name) const;
    /// The same, but reports it if there is none.
    Id require_sense(syntax::Name name, Module& from);
    /// The innate fact `seen`, or kNone if `from` cannot see it.
    Id seen_from(Module& from);

    // renames.cpp
    /// What a word was before any `was`, or else the word itself.
    std::string_view oldest_name(std::string_view word) const;

    // parts.cpp
    /// std.drama's, or null if the production does not have it.
    const RoleSource* actor_role();
    /// The first call for each part settles its parameters.
    const PartSource& part(const syntax::Part& written, Module& module,
                           const std::vector<std::pair<syntax::Name, Type>>& names, Type actor);

    // compilation.cpp
    Symbol symbol(std::string_view text) { return program.symbols.intern(text); }
    Id place(Span span);
    Id constant(Value value);
    /// The relation that holds the disputes over a fact.
    Id dispute_of(Id fact);
    /// The fact that holds an event's episodes, or kNone after an error. Zero is the usual number.
    Id episodes_of(Id event, Span use, uint32_t remembers = 0);
    std::deque<Module>& modules() { return modules_; }
    /// For code that is in no role.
    Scope& scope_of(Module& module);
    Scope& scope_of_role(Id role) { return *role_scopes_[role]; }
    /// Reports it, the first time.
    bool is_too_large(Span span);

    Program& program;
    Diagnostics& diagnostics;
    ClauseWriter clauses{*this};
    /// The action `say`, if there is one.
    Id speech = kNone;
    /// How many declarations are waiting on each other to be worked out.
    int dependencies = 0;
    /// The nesting of expressions, counted through those declarations.
    int expression_depth = 0;
    /// False once code is being added for minds that are running already, and keep no new index.
    bool may_add_indexes = true;
    /// Where each Number that is put in a text is written.
    std::set<const char*> inserted_numbers;
    /// Is told what each name means, if there is one.
    Concordance* concordance = nullptr;

private:
    // compilation.cpp
    void rename_episodes();
    // declarations.cpp
    void declare_names(Module& module);
    Global& declare(Global global);
    Id declare_kind(syntax::Name name, Module& module);
    void declare_enumerations(Module& module, bool are_open);
    Id open_enumeration_named(std::string_view name) const;
    void declare_primitive(const syntax::Primitive& primitive, Module& module);
    void settle_primitive(const Global& global);

    // senses.cpp
    void declare_senses();
    void settle_queue(Relation& event, syntax::Name name, Module& from);
    void settle_carriers(const Global& percept);
    void check_percept(const Global& percept);
    void check_innate(const Global& global);
    void check_senses();

    // parts.cpp
    void compile_parts();

    // renames.cpp
    void gather_renames();
    void check_renames();
    bool is_declared(const Rename& rename) const;

    // kinds.cpp
    void settle_kind(Id kind, size_t depth);
    Id parent_kind(syntax::Name name, Module& module, bool wants_role);

    struct KindSource {
        Module* module = nullptr;
        syntax::Name name;
        const syntax::Kind* syntax = nullptr;
        bool started = false;
    };

    std::deque<Module>& modules_;
    std::deque<Global> globals_;
    std::unordered_map<std::string_view, std::vector<const Global*>> by_name_;
    std::unordered_map<std::string_view, std::string_view> oldest_names_;
    std::vector<KindSource> kinds_;
    /// For each of the program's senses.
    std::vector<syntax::Sense::Clause> queues_;
    std::deque<RoleSource> roles_;
    std::deque<PartSource> parts_;
    std::map<const syntax::Part*, const PartSource*> parts_by_syntax_;
    std::map<std::string, uint32_t> part_names_;
    std::vector<std::unique_ptr<Scope>> role_scopes_;
    std::map<const Module*, std::unique_ptr<Scope>> module_scopes_;
    std::unordered_map<uint64_t, Id> constants_;
    std::map<std::pair<const Source*, uint32_t>, Id> places_;
    bool too_large_ = false;
};

}  // namespace gr::compiler

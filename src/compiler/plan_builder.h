#pragma once

#include "compiler/checker.h"

namespace gr::compiler {

/// Turns one plan, or one of a role's starting steps, into steps of the program.
class PlanBuilder {
public:
    PlanBuilder(Scope& scope, Origin origin)
        : scope_(scope),
          compilation_(scope.compilation()),
          program_(compilation_.program),
          origin_(origin),
          checker_(scope, origin) {}

    double specificity(const syntax::Plan& written);
    Plan plan(const syntax::Plan& written, Id id, Id goal);
    Id first_step(const syntax::Statement& statement);
    Slot frame_size() const { return static_cast<Slot>(slots_.size()); }

private:
    using Statement = syntax::Statement;
    using Expression = syntax::Expression;
    using Note = syntax::Annotation::Kind;

    /// Steps linked so far, and the loose ends that lead to whatever comes next.
    struct Flow {
        struct Exit {
            Id step;
            bool otherwise = false;
        };
        Id first = kNone;
        std::vector<Exit> exits;
    };

    /// A `states` that is being built.
    struct Machine {
        struct Move {
            size_t from;
            size_t to;
            Id way;
        };
        const Statement* written;
        Id passage;
        size_t present = 0;
        std::vector<Move> moves;
    };

    // plan_builder.cpp
    Step& step(Id id) { return program_.steps[id]; }
    Id new_step(Step made, Span span);
    void append(Flow& flow, Id id);
    Slot new_slot(Span span, Type type = kAny);
    Id values(const std::vector<Typed>& items);
    /// Gives the patterns bound since `outer` slots of the frame, and emits the condition.
    Id emit_condition(const Typed& checked, size_t outer,
                      const std::vector<const Expression*>& written = {});
    Id condition(const Expression& written, bool watched);
    Id context_condition(const Expression& written);
    Body body(const syntax::Block& block);
    void steps(const syntax::Block& block, Flow& flow);
    void add(const Statement& statement, Flow& flow);
    /// The statement as one lasting step, in a block of its own if it is not one already.
    Id as_node(const Statement& statement);
    Id block_step(Body contents, Span span);
    Id as_block(const syntax::Block& block, Span span);

    // build_passages.cpp. The steps made between these two are the passage's.
    Id open_passage(Passage::Kind kind);
    void close_passage(syntax::Extent extent);
    uint64_t shape_of(const Passage& passage, syntax::Extent extent) const;
    Id cleanup(const Statement& statement);

    // build_flow.cpp
    void add_bare(const Statement& statement, Flow& flow);
    void branch(const Statement& statement, Flow& flow);
    void one_of(const Statement& statement, Flow& flow);
    Id guards_of(const Statement& choice, std::vector<bool>& binds);
    void repeat(const Statement& statement, Flow& flow);
    void for_each(const Statement& statement, Flow& flow);
    void attempt(const Statement& statement, Flow& flow);
    Id wrapped(const Statement& statement);
    Id together(const Statement& statement);
    Id reaction(const Statement& statement, bool may_interrupt = false);

    // build_steps.cpp
    Id call(const Expression& written, std::vector<Typed>* fixed_arguments = nullptr);
    /// If the expression is an action with a result, adds that step and returns its result.
    std::optional<Typed> action_result(const Statement& statement, Flow& flow);
    void let(const Statement& statement, Flow& flow);
    void assign(const Statement& statement, Flow& flow);
    Id believe(const Statement& statement, Effects forbidden_at_start = 0);
    Id forget(const Statement& statement);
    Id forget(const Statement& statement, const Found& fact);
    Id raise(const Statement& statement);
    Id spawn(const Statement& statement);
    Id say(const Statement& statement);

    // build_drama.cpp
    /// Reports it if the goal that a statement names is not of that form.
    void require_form(const Statement& statement, Goal::Form form);
    Id drop(const Statement& statement);
    void claim(const Statement& statement, Flow& flow);
    /// Adds a step that gives a new slot this value, and returns a reading of the slot.
    Typed hidden_let(const Typed& value, Flow& flow);
    Id fork_on(const Typed& condition, Span span, Flow& flow);
    void require_known(const Typed& value, const std::string& complaint, Flow& flow);
    /// A reaction's run, with any timers held for as long as it lasts.
    static syntax::Block run_of(const Statement& reaction);

    // build_landmarks.cpp
    Id assertion(const Statement& statement);
    void add_landmark(Landmark::Kind kind, Id subject, Span where, std::string_view text);
    void mark_plan(const syntax::Plan& written);
    /// If the step made for a statement is, or stands for, something spoken. Returns the step.
    Id mark_words(Id id, const Statement& statement);

    // build_contests.cpp
    Id contest(const Statement& statement);
    Competitor competitor(const Statement& written, Id& next_clock);
    /// `scoring` has the annotations that are the contest's business, and `line` is what is left.
    Id measures(const Statement& line, const std::vector<syntax::Annotation>& scoring,
                Competitor& built);
    void add_activation(const syntax::Annotation& written, std::vector<Typed>& results);
    Id competitor_step(const Statement& line, bool has_own_frame);

    // build_blends.cpp
    void blend(const Statement& statement, Flow& flow);

    // build_states.cpp
    Id states(const Statement& statement);
    Id go_to(const Statement& statement);
    Id drift(const Statement& statement);

    // build_annotations.cpp
    Annotations& annotations_of(Id id);
    /// Reports any that are repeated or not among those allowed.
    void allow(const std::vector<syntax::Annotation>& written, std::initializer_list<Note> allowed,
               std::string_view where);
    void annotate(Id id, const Statement& statement);
    void annotate_with(Id id, const syntax::Annotation& annotation);
    bool is_time(const Expression& written);
    Id setting(const syntax::Annotation& annotation);
    Id plan_label(Id id, const syntax::Annotation& annotation);

    Scope& scope_;
    Compilation& compilation_;
    Program& program_;
    Origin origin_;
    Checker checker_;
    Id plan_ = kNone;
    Id goal_ = kNone;
    Id passage_ = kNone;
    std::vector<Type> slots_;
    std::vector<Machine> machines_;
    /// What the plan believes on succeeding.
    std::optional<Statement> assertion_;
};

/// The first of that kind, or null.
const syntax::Annotation* find_annotation(const std::vector<syntax::Annotation>& written,
                                          syntax::Annotation::Kind kind);
/// Whether it goes on beside the rest of its block.
bool runs_beside(const syntax::Statement& statement);

}  // namespace gr::compiler

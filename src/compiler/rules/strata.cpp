#include "compiler/rules/strata.h"

namespace gr::compiler {
namespace {

/// The facts that rules conclude, and what each follows from.
class Graph {
public:
    Graph(const std::vector<RuleBuilder*>& rules, Compilation& compilation);

    void find_strata();
    void label_rules();

private:
    struct Edge {
        size_t to;
        const Reading* reading;
    };
    struct Node {
        Id relation = kNone;
        std::vector<RuleBuilder*> rules;
        std::vector<Edge> edges;
        Id stratum = kNone;
        // For Tarjan's algorithm.
        Id visit = kNone;
        Id lowest = kNone;
        size_t next_edge = 0;
    };

    std::string_view name_of(size_t node) const {
        return program_.symbols[program_.relations[nodes_[node].relation].name];
    }
    void search_from(size_t root);
    void report_circle(size_t from, const Edge& edge);
    void check_specificities(size_t node);

    const Program& program_;
    Diagnostics& diagnostics_;
    std::vector<Node> nodes_;
    Id visits_ = 0;
    Id strata_ = 0;
};

Graph::Graph(const std::vector<RuleBuilder*>& rules, Compilation& compilation)
    : program_(compilation.program), diagnostics_(compilation.diagnostics) {
    std::map<Id, size_t> numbers;
    for (RuleBuilder* builder : rules) {
        const Id relation = builder->rule.relation;
        if (numbers.emplace(relation, nodes_.size()).second) nodes_.push_back({relation});
        nodes_[numbers[relation]].rules.push_back(builder);
        if (const Id dispute = program_.relations[relation].dispute; dispute != kNone)
            numbers.emplace(dispute, numbers[relation]);
    }
    for (RuleBuilder* builder : rules) {
        for (const Reading& reading : builder->readings()) {
            const auto read = numbers.find(reading.relation);
            if (read == numbers.end()) continue;
            // A rule that asks whether a fact is true need not wait for those that make it false.
            const auto matters = [&](const RuleBuilder* other) {
                return other->rule.relation != reading.relation ||
                       overlap(other->rule.gives, reading.seeks);
            };
            if (std::ranges::any_of(nodes_[read->second].rules, matters))
                nodes_[numbers[builder->rule.relation]].edges.push_back({read->second, &reading});
        }
    }
}

void Graph::find_strata() {
    for (size_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].visit == kNone) search_from(node);
    }
}

// With a stack of its own, because a chain of rules may be of any length.
void Graph::search_from(size_t root) {
    std::vector<size_t> open;
    for (std::vector<size_t> path{root}; !path.empty();) {
        Node& node = nodes_[path.back()];
        if (node.visit == kNone) {
            node.visit = node.lowest = visits_++;
            open.push_back(path.back());
        }
        if (node.next_edge < node.edges.size()) {
            const size_t next = node.edges[node.next_edge].to;
            if (nodes_[next].visit == kNone) {
                path.push_back(next);
                continue;
            }
            if (nodes_[next].stratum == kNone)
                node.lowest = std::min(node.lowest, nodes_[next].lowest);
            ++node.next_edge;
            continue;
        }
        path.pop_back();
        if (node.lowest != node.visit) continue;
        for (; node.stratum == kNone; open.pop_back()) nodes_[open.back()].stratum = strata_;
        ++strata_;
    }
}

void Graph::label_rules() {
    for (size_t number = 0; number < nodes_.size() && !diagnostics_.is_full(); ++number) {
        const Node& node = nodes_[number];
        bool recursive = false;
        for (const Edge& edge : node.edges) {
            if (nodes_[edge.to].stratum != node.stratum) continue;
            recursive = true;
            if (!edge.reading->obstacle.empty()) report_circle(number, edge);
        }
        if (recursive) check_specificities(number);
        for (RuleBuilder* builder : node.rules) {
            builder->rule.stratum = node.stratum;
            builder->rule.recursive = recursive;
        }
    }
}

void Graph::report_circle(size_t from, const Edge& edge) {
    // The shortest way back.
    std::map<size_t, size_t> reached_from{{edge.to, edge.to}};
    std::vector<size_t> queue{edge.to};
    for (size_t i = 0; !reached_from.contains(from); ++i) {
        for (const Edge& next : nodes_[queue[i]].edges) {
            if (reached_from.emplace(next.to, queue[i]).second) queue.push_back(next.to);
        }
    }
    std::vector<size_t> way{from};
    while (way.back() != edge.to) way.push_back(reached_from[way.back()]);
    std::string circle(name_of(from));
    for (; !way.empty(); way.pop_back()) circle += fmt::format(" -> {}", name_of(way.back()));

    diagnostics_.report(
        Code::Unstratified, edge.reading->span,
        fmt::format("'{}' depends on itself through {}: {}", name_of(from), edge.reading->obstacle,
                    circle),
        edge.reading->obstacle == "a function"
            ? "write the function's condition, or for 'can' the plans', in the rule itself"
        : edge.to == from && edge.reading->seeks == Truths::False
            ? "for a default with exceptions, leave this out, and give the exception a higher "
              "'specificity'"
            : fmt::format("all of '{}' must be known before this can be; break the circle, or have "
                          "a reaction 'believe' one of them",
                          name_of(edge.to)));
}

// A conclusion could otherwise be overruled by something that followed from it.
void Graph::check_specificities(size_t node) {
    const std::vector<RuleBuilder*>& rules = nodes_[node].rules;
    const Rule& first = rules[0]->rule;
    const bool is_contested = std::ranges::any_of(rules, [&](const RuleBuilder* each) {
        return each->rule.gives == Truths::Any || each->rule.gives != first.gives;
    });
    for (const RuleBuilder* each : rules) {
        if (!is_contested || each->rule.specificity == first.specificity) continue;
        return diagnostics_.report(
            Code::Unstratified, each->span(),
            fmt::format("'{}' follows from itself, so its rules cannot differ in specificity",
                        name_of(node)),
            "give the exception a fact of its own, and put 'not' before that in the other rules");
    }
}

}  // namespace

void stratify(const std::vector<RuleBuilder*>& rules, Compilation& compilation) {
    Graph graph(rules, compilation);
    graph.find_strata();
    graph.label_rules();
}

}  // namespace gr::compiler

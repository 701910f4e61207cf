#include "program/validator.h"

#include "program/line_book.h"

namespace gr {

bool Validator::validate() {
    // Each part relies on what those before it have checked.
    for (const auto part :
         {&Validator::check_tables, &Validator::check_declarations, &Validator::check_senses,
          &Validator::check_languages, &Validator::check_code, &Validator::check_steps}) {
        if (!failed_) (this->*part)();
    }
    return !failed_;
}

void Validator::fail(std::string_view complaint) {
    failed_ = true;
    problem_.clear() << "the compiled program is not valid: ";
    if (!noun_.empty()) problem_ << noun_ << " " << subject_ << " ";
    problem_ << complaint;
}

void Validator::check_tables() {
    require(!program_.kinds.empty(), "it lacks the kind Entity");
    require(program_.code_places.size() == program_.code.size(),
            "it lacks a place for each instruction");
    const auto starts_with = [](const auto& table, const auto& first) {
        return !table.empty() && table.front() == first;
    };
    require(starts_with(program_.steps, Step{.kind = StepKind::Block, .target = kVacant}) &&
                starts_with(program_.bodies, Body{}) && starts_with(program_.plans, Plan{}) &&
                starts_with(program_.annotations, Annotations{}),
            "its first step, body, plan and annotations are not empty");
    for (const Landmark& landmark : program_.landmarks) {
        require(
            landmark.kind <= Landmark::Kind::Assertion && landmark.place < program_.places.size(),
            "it has a landmark of no known kind or place");
    }
    for (const Line& line : program_.line_book->lines) {
        require(line.kind <= Line::Kind::Joined, "it has a line of no known kind");
        check_place(line.place);
        for (const Id step : line.said_at) check_place(step);
    }
}

void Validator::check_symbol(Symbol symbol) {
    require(symbol < program_.symbols.size(), "has a name or text that is not there");
}

void Validator::check_place(Id place) {
    require(place == kNone || place < program_.places.size(), "has a place that is not there");
}

void Validator::Graph::link(Id from, Id to) {
    links_.push_back({to, first_[from]});
    first_[from] = static_cast<Id>(links_.size() - 1);
    ++incoming_[to];
}

// Takes away whatever nothing leads to, until only circles and what they lead to are left.
bool Validator::Graph::has_cycle() {
    std::vector<Id> taken;
    for (Id id = 0; id < first_.size(); ++id) {
        if (incoming_[id] == 0) taken.push_back(id);
    }
    for (size_t done = 0; done < taken.size(); ++done) {
        for (Id link = first_[taken[done]]; link != kNone; link = links_[link].next) {
            if (--incoming_[links_[link].to] == 0) taken.push_back(links_[link].to);
        }
    }
    return taken.size() < first_.size();
}

}  // namespace gr

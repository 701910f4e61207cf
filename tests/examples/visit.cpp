#include "examples/visit.h"

#include <gtest/gtest.h>

#include <utility>

namespace greenroom::examples {
namespace {

constexpr const char* kVisitor = "Robin";
constexpr gr_time kGlance = 500 * GR_MILLISECOND;
/// Longer than any one line takes to say.
constexpr gr_time kLull = 6 * GR_SECOND;

}  // namespace

std::string Visit::say(const std::string& who, const std::string& text) {
    stage::Stage& stage = controls();
    const gr_program* program = stage.company().program();
    const stage::Index me = stage.layout().find(kVisitor);
    const stage::Value hearer = stage::Value::of_member(stage.layout().find(who));
    stage.take_over(me);
    stage.give({.kind = stage::Cue::Kind::Put, .who = me, .value = hearer});
    stage.perform(me, {gr_find_name(program, "address"), {hearer}});
    stage.perform(me, {gr_find_name(program, "say"), {stage::Value::of_text(text)}});

    std::string reply;
    gr_time last = stage.now();
    for (size_t next = lines_.size(); stage.now() < last + kLull * (reply.empty() ? 2 : 1);) {
        for (play(kGlance); next < lines_.size(); ++next) {
            if (lines_[next].who != who || lines_[next].to != kVisitor) continue;
            reply += (reply.empty() ? "" : " ") + lines_[next].text;
            last = stage.now();
        }
    }
    return reply;
}

void Visit::command(const std::string& goal, const std::vector<std::string>& members) {
    stage::Stage& stage = controls();
    const stage::Index me = stage.layout().find(kVisitor);
    stage::Term term{gr_find_name(stage.company().program(), goal.c_str())};
    for (const std::string& member : members)
        term.arguments.push_back(stage::Value::of_member(stage.layout().find(member)));
    stage.take_over(me);
    EXPECT_EQ(stage.command(me, std::move(term)), std::nullopt);
    for (int i = 0; i < 200 && (i == 0 || stage.has_command(me)); ++i) play(kGlance);
}

gr_time Visit::play_until(const std::string& who, const std::string& words, gr_time limit) {
    for (const gr_time end = stage().now() + limit; stage().now() < end; play(kGlance)) {
        if (const std::vector<Line> said = lines_with(who, words); !said.empty())
            return said[0].time;
    }
    return -1;
}

std::vector<Visit::Line> Visit::lines_with(const std::string& who, const std::string& words) const {
    std::vector<Line> found;
    for (const Line& line : lines_) {
        if ((who.empty() || line.who == who) && line.text.find(words) != std::string::npos)
            found.push_back(line);
    }
    return found;
}

std::vector<gr_value> Visit::values_of(const std::vector<std::string>& names) const {
    const stage::Company& company = stage().company();
    std::vector<gr_value> values;
    for (const std::string& name : names) {
        const stage::Index member = stage().layout().find(name);
        values.push_back(member == stage::kNobody
                             ? gr_value{GR_TEXT, {.text = name.c_str()}}
                             : gr_value{GR_ENTITY, {.entity = company.entity(member)}});
    }
    return values;
}

gr_value Visit::belief(const std::string& who, const std::string& fact,
                       const std::vector<std::string>& arguments) const {
    const stage::Company& company = stage().company();
    const std::vector<gr_value> values = values_of(arguments);
    gr_value value{};
    EXPECT_EQ(gr_get_fact(company.cast(), company.entity(stage().layout().find(who)),
                          {gr_find_name(company.program(), fact.c_str()),
                           static_cast<uint32_t>(values.size()), values.data()},
                          &value),
              GR_OK);
    return value;
}

bool Visit::believes(const std::string& who, const std::string& fact,
                     const std::vector<std::string>& arguments) const {
    const gr_value value = belief(who, fact, arguments);
    return value.type == GR_BOOLEAN && value.as.boolean;
}

double Visit::variable(const std::string& who, const std::string& name,
                       const std::vector<std::string>& arguments) const {
    const stage::Company& company = stage().company();
    const std::vector<gr_value> values = values_of(arguments);
    gr_value value{};
    EXPECT_EQ(gr_get_variable(company.cast(), company.entity(stage().layout().find(who)),
                              {gr_find_name(company.program(), name.c_str()),
                               static_cast<uint32_t>(values.size()), values.data()},
                              &value),
              GR_OK);
    return value.as.number;
}

void Visit::on_named(const std::string& who, const std::string& what, const gr_output& output) {
    if (output.kind == GR_ACTION_START && what == "address") {
        addressees_[who] =
            gr_entity_name(stage().company().cast(), output.term.arguments[0].as.entity);
    } else if (output.kind == GR_OUTPUT_LINE) {
        lines_.push_back({output.time, who, std::exchange(addressees_[who], {}), what});
    }
}

}  // namespace greenroom::examples

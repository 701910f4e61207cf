// Making a troupe, and obeying orders.
#include "cast/touring/troupe.h"

#include "cast/saves/loader.h"
#include "cast/touring/handover.h"

using gr::Id;
using gr::Order;
using gr::Time;
using gr::Value;

gr_troupe::gr_troupe(const gr_troupe_options& given)
    : OwnHeap{gr::Heap(given.allocator)},
      options(given),
      problem(heap),
      program_(heap),
      calls_(heap),
      mailbag_(heap),
      incoming_(heap),
      reply_(heap),
      answer_(heap),
      sensing_prints_(heap),
      lines_(heap),
      earlier_answers_(heap) {}

gr_troupe::~gr_troupe() { gr_destroy_cast(cast_); }

gr_status gr_troupe::fail(gr_status status, std::string_view why) {
    if (failure_ != GR_OK) return failure_;
    problem.clear() << why;
    return failure_ = status;
}

gr_status gr_troupe::check_ready() {
    if (failure_ != GR_OK || cast_) return failure_;
    problem.clear() << "the troupe has not had its first orders";
    return GR_WRONG_STATE;
}

bool gr_troupe::is_mine(Value who) const {
    return who.is_entity() && core().entities().exists(who) && core().role_of(who) != gr::kNone;
}

size_t gr_troupe::size() const {
    size_t count = 0;
    for (Id index = 0; cast_ && index < core().entities().index_limit(); ++index)
        count += is_mine(core().entities().at(index));
    return count;
}

gr_status gr_troupe::begin(std::string_view bytes) {
    const std::optional<gr::Handover> handover = gr::open_handover(bytes, problem);
    if (!handover) return failure_ = GR_BAD_DATA;
    gr_cast_options chosen = gr_default_cast_options();
    chosen.beat = handover->beat;
    chosen.trace = handover->trace;
    chosen.allocator = options.allocator;
    chosen.jobs = options.jobs;
    chosen.read_sensor_is_thread_safe = true;
    // The oracle is asked in its place.
    if (handover->asks_world)
        chosen.read_sensor = [](void*, gr_entity, gr_term, gr_value*) { return false; };

    gr_destroy_cast(std::exchange(cast_, nullptr));
    gr_error error;
    gr_program* program = nullptr;
    gr_status status = gr_load_program(gr::bytes_of(handover->program), &program, &error);
    if (status == GR_OK) status = gr_create_cast(program, &chosen, &cast_, &error);
    gr_destroy_program(program);
    if (status != GR_OK) return fail(status, static_cast<const char*>(error.message));
    status = gr_load(cast_, gr::bytes_of(handover->save));
    if (status != GR_OK) return fail(status, gr_last_error(cast_));
    if (!gr::read_company(handover->company, core(), heap))
        return fail(GR_BAD_DATA, "the troupe's company is not valid");

    cast_->oracle = this;
    core().answer_to(mailbag_);
    while (lines_.size() < cast_->enquirers.size()) lines_.push({}).need(heap);
    program_.clear();
    program_.raw(handover->program);
    tells_sensing_ = handover->tells_sensing;
    sensing_prints_.clear();
    reported_ = {};
    return GR_OK;
}

gr_status gr_troupe::save(gr_sink sink) {
    if (const gr_status status = check_ready()) return status;
    gr::ByteWriter state(heap);
    gr::ByteWriter checkpoint(heap);
    cast_->write_save({}, false, state);
    gr::seal_handover({program_.view(), cast_->options.trace, cast_->options.read_sensor != nullptr,
                       tells_sensing_, core().setting().beat, state.view()},
                      core(), heap, checkpoint);
    if (sink.write(sink.user, gr::bytes_of(checkpoint.view()))) return GR_OK;
    problem.clear() << "the checkpoint could not be written";
    return GR_WRITE_FAILED;
}

gr_status gr_troupe::ask(std::string_view question, gr_bytes& given) {
    if (const gr_status status = check_ready()) return status;
    gr::ByteReader in(question);
    const auto what = static_cast<gr::Enquiry>(in.below(2));
    gr::Array<Id> indices(heap);
    while (!in.rest().empty()) {
        const Value who = Value::entity(in.below(Value::kPayloadMask + 1));
        if (is_mine(who)) indices.push(gr::Entities::index_of(who));
    }
    if (in.failed()) return problem.clear() << "the question is not valid", GR_BAD_DATA;

    answer_.clear();
    what == gr::Enquiry::Minds ? gr::save::write_minds(core(), indices, heap, answer_)
                               : answer_.word(core().hash_of_minds());
    given = gr::bytes_of(answer_.view());
    return GR_OK;
}

bool gr_troupe::answer(uint32_t lane, gr_entity who, gr_term sensor, gr_value* value) {
    if (is_repeating_) return earlier_answers_.give(who, value);
    Line& line = *lines_[lane].get();
    line.question.clear();
    gr::CallWriter{line.question}.put_all(who, sensor);
    gr_bytes bytes{};
    if (is_cut_off_ || !options.ask_world ||
        !options.ask_world(options.user, gr::bytes_of(line.question.view()), &bytes))
        return is_cut_off_ = true, false;
    line.answer.forget();
    line.answer.in = gr::ByteReader(gr::view_of(bytes));
    const gr_value* given = line.answer.take<const gr_value*>();
    if (!line.answer.in.finished()) return is_cut_off_ = true, false;
    if (given) *value = *given;
    return given != nullptr;
}

gr_status gr_troupe::run(gr_message orders, gr_message& reply) {
    if (failure_ != GR_OK) return failure_;
    reply_.clear();
    gr::Unbundler entries(heap, orders);
    const std::optional<std::string_view> answers = entries.parcel(GR_ANSWERS);
    is_repeating_ = answers.has_value();
    const bool has_sound_answers = !answers || earlier_answers_.read(*answers);
    for (bool is_first = true; has_sound_answers && failure_ == GR_OK && !is_cut_off_;
         is_first = false) {
        gr::ByteReader* in = entries.next();
        if (!in) break;
        const auto order = static_cast<Order>(in->below(gr::kOrders));
        // Whatever reads or writes values would be left with the old program.
        if (order == Order::Begin ? !is_first : !cast_) in->fail();
        if (!in->failed()) obey(order, *in, entries);
    }
    if (is_cut_off_)
        return fail(GR_UNREACHABLE, "the world could not be asked for a sensor's value");
    if (!has_sound_answers || !entries.finished() || !cast_)
        return fail(GR_BAD_DATA, "the troupe's orders are not valid");
    if (failure_ != GR_OK) return failure_;
    finish_reply();
    reply = reply_.message();
    return GR_OK;
}

void gr_troupe::obey(Order order, gr::ByteReader& in, gr::Unbundler& orders) {
    if (order == Order::Post || order == Order::Shown || order == Order::Answer) {
        return orders.read_values(
            core().program(), [&](gr::ValueReader& reader) { obey_with_values(order, reader); });
    }
    calls_.forget();
    calls_.in = in;
    obey_call(order);
    in = calls_.in;
}

// A time that the cast can go on to.
Time gr_troupe::take_time() {
    const auto time = calls_.take<gr_time>();
    if (time < core().now() || time > gr::kLongestTime) calls_.in.fail();
    return calls_.in.failed() ? core().now() : time;
}

void gr_troupe::obey_call(Order order) {
    switch (order) {
        case Order::Begin: return void(begin(calls_.in.text()));
        // The world has checked it, so it is refused only if it was held back until too late.
        case Order::Call: return void(gr::remake(calls_.take<gr::Call>(), calls_, cast_));
        case Order::Live: {
            const Time until = take_time();
            return live(until, calls_.take<uint64_t>());
        }
        case Order::Adopt: {
            gr::Array<Id> loaded(heap);
            has_looked_ = true;
            failure_ = gr::save::Loader(calls_.in.text(), heap, core(), problem).load_minds(loaded);
            for (const Id index : loaded) {
                if (index < sensing_prints_.size()) sensing_prints_[index] = 0;
            }
            return;
        }
        case Order::TellSensing: return void(tells_sensing_ = has_looked_ = true);
        case Order::Release: return release_minds();
        case Order::HasMind: {
            const auto who = calls_.take<gr_entity>();
            const bool has_one = calls_.take<bool>();
            if (!cast_->exists(who)) return void(calls_.in.fail());
            core().note_mind_elsewhere(gr_cast::value_of(who), has_one);
            return core().note_arrival(gr_cast::value_of(who));
        }
        case Order::Contend: return report_contenders(take_time());
        case Order::Skip: return core().skip_to(take_time());
        default: break;
    }

    report_outputs();
    if (order == Order::Open) {
        has_looked_ |= core().has_newcomers();
        core().open_step();
    } else if (order == Order::Share) {
        const auto shares = calls_.take<std::span<const uint64_t>>();
        core().think_with_shares(take_time(), shares);
        core().deliver_posts();
    } else if (order == Order::Cross) {
        core().skip_to(std::min(core().now() + 1, gr::kLongestTime));
    } else if (core().surroundings()) {
        has_looked_ = true;
        core().let_all_look();
    }
    core().end_step();
    report_outputs();
}

void gr_troupe::obey_with_values(Order order, gr::ValueReader& reader) {
    if (order == Order::Shown) return void(gr::read_shown(reader, core()));
    incoming_.clear();
    if (order == Order::Post) {
        gr::read_post(reader, incoming_);
        if (!reader.failed() && is_mine(incoming_.posts[0].to))
            core().deliver(incoming_.posts[0], incoming_.keys[0], &incoming_.terms);
        return;
    }
    gr::Bid bid;
    reader.use(nullptr, &incoming_.terms);
    reader(bid);
    if (bid.index >= core().entities().index_limit() || bid.value.is_term()) return reader.fail();
    core().answer(bid);
}

void gr_troupe::live(Time until, uint64_t budget) {
    report_outputs();
    has_looked_ |= core().has_newcomers() || core().beat_after(core().now()) <= until;
    core().round_by_the_clock();
    core().step(until - core().now(), budget);
    report_outputs();
}

void gr_troupe::release_minds() {
    while (const uint64_t number = calls_.in.below(uint64_t{core().entities().index_limit()} + 1))
        core().vacate(static_cast<Id>(number - 1), false);
}

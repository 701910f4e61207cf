// The pieces that a generated rule is made of. Each joins the text of its parts, and their
// meanings.
#pragma once

#include "engine/theory.h"

namespace engine_test::logic {

Amount constant(int value);
Amount pattern(int index);
/// `?`, whose meaning is empty.
Amount anything();
Amount level();
Amount bias(const Amount& key);
Amount plus(const Amount& left, const Amount& right);
/// Brings it back within the domain.
Amount wrapped(const Amount& amount);

Amount chosen(const Claim& test, const Amount& yes, const Amount& no);

/// "name(a, b)".
std::string call(const Relation& relation, const std::vector<Amount>& key);
Amount value_of(const Theory& theory, int relation, const std::vector<Amount>& key);
/// That a plain fact is believed true, or false. Its key may have anything() in it.
Claim believed(const Theory& theory, int relation, const std::vector<Amount>& key, bool truth);
Claim contradicted(const Theory& theory, int relation, const std::vector<Amount>& key);
/// A call of a function that reads the first relation.
Claim has_exit(const Amount& node);

Claim compared(const Amount& left, const std::string& sign, const Amount& right);
Claim in_range(const Amount& item, int low, int high);
Claim in_list(const Amount& item, const Amount& first, const Amount& second);
Claim is_known(const Amount& amount);
Claim denied(const Claim& claim);
/// `word` is "and" or "or".
Claim joined(const std::string& word, const std::vector<Claim>& claims);
Claim bracketed(const Claim& claim);
/// The same text, which now holds if any values of its own patterns make it.
Claim for_some(const std::vector<int>& own, const Claim& claim);

/// `name` is "count", "sum", "min" or "max".
Amount aggregate(const std::string& name, const Amount& item, const std::vector<int>& own,
                 const Claim& among);
/// `name` is "all" or "any".
Claim quantified(const std::string& name, const Claim& test, const std::vector<int>& own,
                 const Claim& among);

}  // namespace engine_test::logic

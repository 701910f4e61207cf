#pragma once

#include <tuple>

#include "base/copy_value.h"
#include "base/entities.h"
#include "mind/messages.h"

namespace gr {

/// What some of a cast's minds have left for the rest, who are elsewhere.
struct Mailbag {
    /// Their keys are among `keys`, whose terms are the bag's own.
    Array<Post> posts;
    Array<Value> keys;
    Terms terms;
    /// Those who have changed what they show of themselves.
    Array<Value> shown;
    bool has_new_bids = false;

    explicit Mailbag(Heap& heap) : posts(heap), keys(heap), terms(heap), shown(heap) {}

    void add(Post post, Value key, const Terms* its_terms) {
        post.key = keys.size();
        posts.push(post);
        keys.push(copy_value(key, its_terms, terms, keys.heap()));
    }

    void clear() {
        if (terms.footprint() > 0) terms.sweep();
        posts.clear();
        keys.clear();
        shown.clear();
        has_new_bids = false;
    }
};

/// In the order that they are delivered.
inline void sort_posts(Array<Post>& posts) {
    std::ranges::sort(posts, {}, [](const Post& post) {
        return std::tuple(post.time, Entities::index_of(post.from), post.key);
    });
}

}  // namespace gr

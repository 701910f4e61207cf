// Hosts polling.lua, which holds both the agents and their scheduler.
#include <lua.hpp>
#include <stdexcept>

#include "embedded/polling_lua.h"
#include "guards/crowd.h"

namespace bench::guards {
namespace {

int record_start(lua_State* lua) {
    const auto argument = [lua](int index) {
        return static_cast<uint32_t>(lua_tointeger(lua, index));
    };
    auto& ledger = *static_cast<Ledger*>(lua_touserdata(lua, lua_upvalueindex(1)));
    ledger.record_start(argument(1), argument(2), argument(3), argument(4));
    return 0;
}

class LuajitCrowd final : public Crowd {
public:
    explicit LuajitCrowd(Ledger& ledger) {
        if (!lua()) throw std::runtime_error("LuaJIT could not start");
        luaL_openlibs(lua());
        require(luaL_loadbuffer(lua(), kPollingLua.data(), kPollingLua.size(), "@polling.lua"));
        lua_pushlightuserdata(lua(), &ledger);
        lua_pushcclosure(lua(), record_start, 1);
        require(lua_pcall(lua(), 1, 2, 0));
    }

    void create(std::span<const Variables> first_values) override {
        lua_pushvalue(lua(), kCreate);
        push_address_and_count(first_values);
        require(lua_pcall(lua(), 2, 0, 0));
    }

    void advance(uint32_t tick, std::span<const Write> writes) override {
        lua_pushvalue(lua(), kAdvance);
        lua_pushinteger(lua(), tick);
        push_address_and_count(writes);
        require(lua_pcall(lua(), 3, 0, 0));
    }

private:
    // Where the functions that the script returned lie on the stack.
    static constexpr int kCreate = 1;
    static constexpr int kAdvance = 2;

    lua_State* lua() const { return state_.get(); }

    void require(int status) const {
        if (status != 0) throw std::runtime_error(lua_tostring(lua(), -1));
    }

    template <class T>
    void push_address_and_count(std::span<const T> items) const {
        lua_pushlightuserdata(lua(), const_cast<T*>(items.data()));
        lua_pushinteger(lua(), static_cast<lua_Integer>(items.size()));
    }

    std::unique_ptr<lua_State, void (*)(lua_State*)> state_{luaL_newstate(), lua_close};
};

}  // namespace

std::unique_ptr<Crowd> make_luajit_crowd(Ledger& ledger) {
    return std::make_unique<LuajitCrowd>(ledger);
}

}  // namespace bench::guards

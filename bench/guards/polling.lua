-- The guards workload as games script it in Lua: a coroutine for each agent, which yields every
-- tick and then tests its guards again. Returns the functions `create` and `advance`.
local record_start = ...

local ffi = require("ffi")
local resume, yield = coroutine.resume, coroutine.yield

-- The game's inputs are read where they lie, which is far quicker than a call for each.
local Variables = ffi.typeof("const uint8_t (*)[8]")
local Writes = ffi.typeof("const struct { uint16_t agent; uint8_t variable, value; }*")

local variables, coroutines = {}, {}
local now = 0

local function live(agent, v)
    local activity, part, ends_at
    while true do
        yield()

        local best
        if v[0] >= 70 and v[3] < 50 then best = 0
        elseif v[1] >= 70 and v[4] < 50 then best = 1
        elseif v[2] >= 70 and v[5] < 50 then best = 2
        elseif v[3] >= 70 and v[6] < 50 then best = 3
        elseif v[4] >= 70 and v[7] < 50 then best = 4
        elseif v[5] >= 70 and v[0] < 50 then best = 5
        elseif v[6] >= 70 and v[1] < 50 then best = 6
        else best = 7 end

        if best ~= activity or now == ends_at then
            part = best == activity and (part + 1) % 3 or 0
            activity = best
            ends_at = now + 5 + (agent + 3 * activity + 5 * part) % 11
            record_start(agent, now, activity, part)
        end
    end
end

local function create(first_values, count)
    first_values = ffi.cast(Variables, first_values)
    for agent = 0, count - 1 do
        local v = first_values[agent]
        variables[agent] = { [0] = v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] }
        coroutines[agent] = coroutine.create(live)
        assert(resume(coroutines[agent], agent, variables[agent]))
    end
end

local function resume_each(all)
    for agent = 0, #all do resume(all[agent]) end
end
jit.off(resume_each) -- A trace cannot pass through a resume, and the attempt only costs time.

local function advance(tick, writes, count)
    now = tick
    writes = ffi.cast(Writes, writes)
    for i = 0, count - 1 do
        local write = writes[i]
        variables[write.agent][write.variable] = write.value
    end
    resume_each(coroutines)
end

return create, advance

// Written by 'greenroom bind'. Run that again when the scripts change, and do not edit this.
//
// Units and axes: a Time is a number of seconds.
// For the standard library, and the engine's senses and routes, lengths are in metres;
// x and y are along the ground and z is up, right-handed; and angles are in degrees,
// anticlockwise from the x axis. Any other number means what its comment says.
import type * as greenroom from "greenroom";

export type Pace = "stroll" | "hurry" | "sprint";

export interface Guards {
    kinds: {
        /**
         * kind Intruder
         */
        Intruder: Record<string, never>;
        /**
         * role Guard(beat: List of Vector, intruder: Intruder)
         */
        Guard: { beat: greenroom.Vector[]; intruder: greenroom.Entity };
    };
    actions: {
        /**
         * Every place is in tiles from the top left of the map, with x to the right and y downwards.
         * It goes by the shortest way, and fails if there is none.
         * action walk(to: Vector, pace: Pace) uses legs
         */
        walk: (act: greenroom.Act, to: greenroom.Vector, pace: Pace) => void;
        /**
         * action look_round() uses legs
         */
        look_round: (act: greenroom.Act) => void;
        /**
         * It fails unless they are within reach.
         * action seize(who: Intruder) uses legs
         */
        seize: (act: greenroom.Act, who: greenroom.Entity) => void;
        /**
         * action say(line: Text) uses voice
         */
        say: (act: greenroom.Act, line: string) => void;
        /**
         * Every other guard gets `radioed` once it has been said.
         * action radio(line: Text, about: Vector) uses voice
         */
        radio: (act: greenroom.Act, line: string, about: greenroom.Vector) => void;
    };
    sensors: {
        /**
         * sensor can_see(who: Intruder)
         */
        can_see: (self: greenroom.Entity, who: greenroom.Entity) => boolean | undefined;
        /**
         * Unknown unless they can be seen.
         * sensor whereabouts(of: Intruder) -> Vector
         */
        whereabouts: (self: greenroom.Entity, of: greenroom.Entity) => greenroom.Vector | undefined;
        /**
         * sensor within_reach(who: Intruder)
         */
        within_reach: (self: greenroom.Entity, who: greenroom.Entity) => boolean | undefined;
    };
    events: {
        /**
         * event heard_noise(at: Vector)
         */
        heard_noise: [at: greenroom.Vector];
        /**
         * event radioed(about: Vector)
         */
        radioed: [about: greenroom.Vector];
    };
    facts: Record<string, never>;
}

/** A cast that is given this checks its program against the types above. */
export const declarations: greenroom.Signatures<Guards> = [
    "enum Pace(stroll, hurry, sprint)",
    "kind Intruder()",
    "role Guard(beat: List of Vector, intruder: Intruder)",
    "action walk(to: Vector, pace: Pace)",
    "action look_round()",
    "action seize(who: Intruder)",
    "action say(line: Text)",
    "action radio(line: Text, about: Vector)",
    "sensor can_see(who: Intruder) -> Boolean",
    "sensor whereabouts(of: Intruder) -> Vector",
    "sensor within_reach(who: Intruder) -> Boolean",
    "event heard_noise(at: Vector)",
    "event radioed(about: Vector)",
];

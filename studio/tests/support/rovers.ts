// A soccer team in which number 11 goes for goal, and the others stand and watch.
import type { Launch } from "./studio";

export const ROVERS = `use std.soccer

role Player extends Footballer:
    goal play()

    to play():
        compete:
            place((-4 - 4 * (11 - number), 3 * (11 - number))) while lining_up worth 3
            attack() while number == 11 worth 2
            watch_ball() worth 1

    to attack():
        compete:
            intercept() while not can_kick activation 0..100 rise 900/s fall 400/s
            shoot() while can_kick activation 0..100 rise 900/s fall 400/s
`;

export function rovers(...args: string[]): Launch {
    return { files: { "team.role": ROVERS }, args: ["--paused", ...args] };
}

// The model of each shape of thing. Each stands on the origin, and reaches about 1 from it.
import { type Color, type ColorRepresentation, Group, Mesh, MeshPhongMaterial } from "three";
import type { Member, Vec } from "../../protocol";
import type { Moment } from "../between";
import { DEGREE, scatter, seedOf } from "../maths";
import type { Look, PROPS } from "../settings";
import { matte, piece, softened } from "./kit";
import type { Model } from "./puppet";

// What takes no room on the stage is still drawn this wide.
const USUAL_WIDTH = 1.2;
const BARK = "#7a5638";
const ROOF = "#a5563c";
const LEAF = "#4c9447";
const NATURAL: Record<string, string> = {
    tree: LEAF,
    grove: LEAF,
    bush: LEAF,
    water: "#5aa9d6",
    toadstool: "#e2483d",
};

/** Adds its pieces to the group, and returns its height. */
type Maker = (group: Group, colour: Color, seed: number, member: Member) => number;

function addTree(group: Group, leaves: ColorRepresentation, [x, y]: Vec, size: number): void {
    piece(group, "drum", matte(BARK), [x, y, size * 0.6], [size * 0.16, size * 0.16, size * 0.6]);
    const crown = matte(leaves, true);
    piece(group, "rock", crown, [x, y, size * 1.75], size * 0.9).rotateZ(x * 9);
    piece(group, "rock", crown, [x + size * 0.5, y - size * 0.3, size * 1.35], size * 0.55);
}

/** Spots that fill a disc evenly. */
function spread(count: number, seed: number): Vec[] {
    return Array.from({ length: count }, (_, at) => {
        const reach = Math.sqrt((at + 0.5) / count) * 0.9;
        return [
            reach * Math.cos(at * 2.4 + seed),
            reach * Math.sin(at * 2.4 + seed),
            scatter(seed + at),
        ];
    });
}

const MAKERS: Record<(typeof PROPS)[number], Maker> = {
    none: () => 0,
    block(group, colour, _, { size: [length, width, height], round }) {
        const reach: Vec = length > 0 ? [1, width / length, height / length] : [1, 1, 0.6];
        piece(group, round && length > 0 ? "drum" : "box", matte(colour), [0, 0, reach[2]], reach);
        return 2 * reach[2];
    },
    patch(group, colour) {
        piece(group, "hoop", matte(colour), [0, 0, 0.03], 0.7).castShadow = false;
        return 0;
    },
    tree(group, colour) {
        addTree(group, colour, [0, 0, 0], 1.5);
        return 4;
    },
    grove(group, colour, seed) {
        for (const spot of spread(13, seed))
            addTree(
                group,
                colour.clone().offsetHSL(0, 0, spot[2] * 0.06),
                spot,
                0.24 + spot[2] * 0.14,
            );
        return 1;
    },
    bush(group, colour, seed) {
        const leaves = matte(colour, true);
        for (const [x, y, size] of spread(5, seed))
            piece(group, "rock", leaves, [x * 0.7, y * 0.7, 0.3], 0.45 + size * 0.25);
        return 1;
    },
    toadstool(group, colour, seed) {
        const white = matte("#fbf3e2");
        piece(group, "drum", white, [0, 0, 0.45], [0.28, 0.28, 0.45]);
        piece(group, "dome", matte(colour), [0, 0, 0.8], [1, 1, 0.7]);
        piece(group, "drum", white, [0, 0, 0.79], [0.97, 0.97, 0.02]);
        for (const [x, y] of spread(8, seed))
            piece(
                group,
                "bead",
                white,
                [x, y, 0.76 + 0.7 * Math.sqrt(1 - x * x - y * y)],
                [0.14, 0.14, 0.09],
            );
        return 1.5;
    },
    water(group, color) {
        piece(group, "drum", matte("#d9c99c"), [0, 0, 0], [1.1, 1.1, 0.012]);
        piece(
            group,
            "drum",
            new MeshPhongMaterial({ color, shininess: 90 }),
            [0, 0, 0],
            [1, 1, 0.02],
        );
        return 0;
    },
    ball(group, colour) {
        piece(group, "ball", matte(colour), [0, 0, 1], 1);
        piece(group, "hoop", matte("#fbf3e2"), [0, 0, 1], [0.98, 0.98, 4]).rotateX(0.7);
        return 2;
    },
    heap(group, colour) {
        piece(group, "rock", matte(colour, true), [0, 0, 0.25], [1, 1, 1.1]);
        return 1.35;
    },
    cushion(group, colour) {
        piece(group, "drum", matte(colour), [0, 0, 0], [1, 1, 0.03]);
        piece(group, "hoop", matte(colour.clone().offsetHSL(0, 0, 0.1)), [0, 0, 0.04], [1, 1, 2.5]);
        return 0;
    },
    house(group, colour, seed) {
        const roof = softened(ROOF).offsetHSL(0, 0, (scatter(seed) - 0.5) * 0.12);
        piece(group, "box", matte(colour), [0, 0, 0.65], [0.95, 0.95, 0.65]);
        piece(group, "box", matte(roof), [0, 0, 1.3], [1.05, 0.76, 0.76]).rotateX(45 * DEGREE);
        piece(group, "box", matte(BARK), [0, 0, 0.4], [0.2, 0.97, 0.4]);
        piece(group, "box", matte(colour), [0.55, 0.35, 2], [0.13, 0.13, 0.4]);
        return 2.4;
    },
    ruin(group, colour, seed) {
        const stone = matte(colour, true);
        for (let at = 0; at < 5; at++) {
            const [angle, tall] = [0.6 + at * 0.7, 0.25 + 0.5 * scatter(seed + at)];
            const spot: Vec = [Math.cos(angle), Math.sin(angle), tall - 0.3];
            piece(group, "box", stone, spot, [0.12, 0.2, tall + 0.3]).rotateZ(angle);
        }
        return 1.4;
    },
};

export class Prop implements Model {
    readonly object = new Group();
    readonly height: number;

    constructor(shape: keyof typeof MAKERS, look: Look, member: Member, colour: number) {
        const reach = (look.size ?? (member.size[0] || USUAL_WIDTH)) / 2;
        const tint = softened(look.colour ?? NATURAL[shape] ?? colour);
        this.height = reach * MAKERS[shape](this.object, tint, seedOf(member.name), member);
        this.object.scale.setScalar(reach);
        this.object.traverse((each) => (each.receiveShadow = each instanceof Mesh));
    }

    pose({ at, heading }: Moment): void {
        this.object.position.set(...at);
        this.object.rotation.z = heading * DEGREE;
    }
}

// The model of each shape of body. Each stands on the origin, and is about 1 high.
import {
    AdditiveBlending,
    Group,
    type Material,
    MeshBasicMaterial,
    type MeshPhongMaterial,
} from "three";
import type { Vec } from "../../protocol";
import type { Look } from "../settings";
import { matte, piece } from "./kit";

/** The parts that move. Each turns about its joint. */
export interface Anatomy {
    trunk: Group;
    /** Of radius 1, in its own terms. */
    head: Group;
    /** What the eyelids are made of. */
    complexion: Material;
    arms: Group[];
    legs: Group[];
    tail?: Group;
}

function joint(parent: Group, at: Vec, scale = 1): Group {
    const group = new Group();
    group.position.set(...at);
    group.scale.setScalar(scale);
    parent.add(group);
    return group;
}

function addEars(head: Group, ears: Look["ears"], skin: Material): void {
    for (const side of [1, -1]) {
        if (ears === "pointed")
            piece(head, "cone", skin, [0, side * 0.58, 1], [0.2, 0.3, 0.36]).rotateX(-side * 0.45);
        if (ears === "round") piece(head, "bead", skin, [0, side * 0.68, 0.8], [0.16, 0.32, 0.32]);
        if (ears === "floppy")
            piece(head, "bead", skin, [0, side * 1.02, 0.1], [0.3, 0.16, 0.6]).rotateX(side * 0.35);
        if (ears === "horns") {
            const horn = piece(
                head,
                "cone",
                matte("#f1e6c8"),
                [0, side * 0.7, 0.95],
                [0.15, 0.15, 0.36],
            );
            horn.rotateX(-side * 0.6);
        }
    }
}

function addTail(trunk: Group, at: Vec, skin: Material): Group {
    const tail = joint(trunk, at);
    piece(tail, "bead", skin, [-0.12, 0, 0.12], [0.22, 0.07, 0.07]).rotateY(0.8);
    return tail;
}

function blob(skin: Material, { tail }: Look): Anatomy {
    const trunk = new Group();
    const head = joint(trunk, [0, 0, 0.5], 0.5);
    const anatomy = { trunk, head, complexion: skin, arms: [], legs: [] };
    return tail ? { ...anatomy, tail: addTail(trunk, [-0.45, 0, 0.4], skin) } : anatomy;
}

function person(skin: Material): Anatomy {
    const trunk = new Group();
    const complexion = matte("#f6e7d0");
    piece(trunk, "ball", skin, [0, 0, 0.42], [0.16, 0.19, 0.27]);
    const head = joint(trunk, [0.01, 0, 0.82], 0.19);
    piece(head, "dome", skin, [-0.06, 0, 0.06], 1.06).rotateY(-0.9);
    const limbs = (at: Vec, length: number, end: Material): Group[] =>
        [1, -1].map((side) => {
            const limb = joint(trunk, [at[0], side * at[1], at[2]]);
            piece(limb, "bead", skin, [0, 0, -length / 2], [0.05, 0.05, length * 0.6]);
            piece(limb, "bead", end, [0.015, 0, -length], [0.06, 0.05, 0.04]);
            return limb;
        });
    const arms = limbs([0, 0.2, 0.58], 0.26, complexion);
    return { trunk, head, complexion, arms, legs: limbs([0, 0.08, 0.25], 0.22, matte("#4a3b34")) };
}

function animal(skin: Material, feet: [x: number, y: number][], leg: Material): Anatomy {
    const trunk = new Group();
    piece(trunk, "ball", skin, [-0.08, 0, 0.42], [0.44, 0.31, 0.29]);
    const legs = feet.map(([x, y]) => {
        const limb = joint(trunk, [x, y, 0.28]);
        piece(limb, "bead", leg, [0, 0, -0.12], [0.075, 0.075, 0.18]);
        return limb;
    });
    const head = joint(trunk, [0.3, 0, 0.72], 0.3);
    return {
        trunk,
        head,
        complexion: skin,
        arms: [],
        legs,
        tail: addTail(trunk, [-0.48, 0, 0.5], skin),
    };
}

function beast(skin: Material): Anatomy {
    const feet: [number, number][] = [
        [0.16, 0.16],
        [0.16, -0.16],
        [-0.32, -0.16],
        [-0.32, 0.16],
    ];
    const anatomy = animal(skin, feet, skin);
    piece(anatomy.head, "bead", matte("#3a2a2a"), [1.03, 0, 0.1], [0.13, 0.16, 0.11]);
    return anatomy;
}

function bird(skin: Material): Anatomy {
    const horn = matte("#f2932e");
    const anatomy = animal(
        skin,
        [
            [-0.05, 0.12],
            [-0.05, -0.12],
        ],
        horn,
    );
    piece(anatomy.head, "cone", horn, [1.2, 0, -0.05], [0.22, 0.36, 0.4]).rotateY(Math.PI / 2);
    return anatomy;
}

function spark(skin: MeshPhongMaterial): Anatomy {
    const trunk = new Group();
    const head = joint(trunk, [0, 0, 1.6], 0.25);
    skin.emissive = skin.color;
    const glow = new MeshBasicMaterial({
        blending: AdditiveBlending,
        transparent: true,
        opacity: 0.16,
    });
    glow.color = skin.color;
    glow.depthWrite = false;
    for (const reach of [1.5, 2.2]) piece(head, "ball", glow, [0, 0, 0], reach).castShadow = false;
    return { trunk, head, complexion: skin, arms: [], legs: [] };
}

const MAKERS = { blob, person, beast, bird, spark };

export function isAlive(shape: Look["shape"]): shape is keyof typeof MAKERS {
    return shape in MAKERS;
}

export function makeBody(shape: keyof typeof MAKERS, look: Look, skin: MeshPhongMaterial): Anatomy {
    const anatomy = MAKERS[shape](skin, look);
    piece(anatomy.head, "ball", anatomy.complexion, [0, 0, 0], 1);
    addEars(anatomy.head, look.ears, skin);
    return anatomy;
}

// Eyes, brows and a mouth, on a head of radius 1 that looks along x.
import {
    BufferAttribute,
    BufferGeometry,
    DoubleSide,
    Group,
    type Material,
    Mesh,
    MeshBasicMaterial,
    MeshLambertMaterial,
} from "three";
import type { Expression } from "../expression";
import { clamp, DEGREE, mix } from "../maths";
import { piece } from "./kit";

const LIP_POINTS = 11;
// A pupil that turned as far as the eye does would vanish into the head.
const PUPIL_TRAVEL = 0.45;

interface Eye {
    side: number;
    ball: Group;
    lid: Mesh;
    brow: Mesh;
}

export class Face {
    readonly object = new Group();
    private readonly eyes: Eye[];
    private readonly lips = new BufferAttribute(new Float32Array(LIP_POINTS * 6), 3);

    constructor(skin: Material) {
        const ink = new MeshBasicMaterial({ color: "#22181a", side: DoubleSide });
        const white = new MeshLambertMaterial({ color: "#ffffff", emissive: "#777777" });
        this.eyes = [1, -1].map((side) => {
            const socket = new Group();
            socket.position.set(0.66, side * 0.37, 0.38);
            socket.scale.setScalar(0.38);
            const ball = new Group();
            piece(socket, "ball", white, [0, 0, 0], 1);
            piece(ball, "ball", ink, [0.8, 0, 0], [0.3, 0.5, 0.5]);
            piece(ball, "bead", white, [1.03, 0.14, 0.2], 0.12);
            const lid = piece(socket, "dome", skin, [0, 0, 0], 1.13);
            const brow = piece(socket, "bead", ink, [0.25, 0, 1.2], [0.11, 0.7, 0.11]);
            this.object.add(socket.add(ball));
            return { side, ball, lid, brow };
        });
        const mouth = new BufferGeometry().setAttribute("position", this.lips);
        mouth.setIndex(
            Array.from({ length: LIP_POINTS - 1 }, (_, at) =>
                [0, 1, 2, 1, 3, 2].map((corner) => 2 * at + corner),
            ).flat(),
        );
        this.object.add(new Mesh(mouth, ink));
        this.object.traverse((each) => {
            each.castShadow = false;
            each.frustumCulled = false;
        });
    }

    /** The eyes are turned by `left` and `up` degrees. */
    show({ smile, eyes, frown, gape }: Expression, left: number, up: number): void {
        const turn = (degrees: number): number => clamp(degrees * PUPIL_TRAVEL, -42, 42) * DEGREE;
        for (const { side, ball, lid, brow } of this.eyes) {
            ball.rotation.set(0, -turn(up + 20), turn(left), "ZYX");
            lid.rotation.set(side * frown * 0.3, mix(1.45, -1.5, Math.sqrt(eyes)), 0);
            brow.rotation.x = side * frown * 0.55;
            brow.position.z = 1.12 + 0.12 * eyes - 0.08 * frown;
        }
        const width = 0.36 + 0.1 * Math.abs(smile) - 0.14 * gape;
        for (let point = 0; point < LIP_POINTS; point++) {
            const across = (2 * point) / (LIP_POINTS - 1) - 1;
            const fullness = Math.sqrt(1 - across ** 2);
            const middle = -0.12 + smile * 0.2 * (across ** 2 - 0.5);
            const opening = 0.025 + fullness * (0.015 + 0.14 * gape + 0.04 * Math.max(smile, 0));
            [middle + opening * 0.6, middle - opening * 1.4].forEach((z, lip) => {
                const y = across * width;
                this.lips.setXYZ(2 * point + lip, 1.035 * Math.sqrt(1 - y * y - z * z), y, z);
            });
        }
        this.lips.needsUpdate = true;
    }
}

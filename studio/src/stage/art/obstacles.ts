import {
    BoxGeometry,
    BufferAttribute,
    BufferGeometry,
    DoubleSide,
    ExtrudeGeometry,
    Group,
    Mesh,
    MeshLambertMaterial,
    Shape,
    Vector2,
    Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Obstacle } from "../../protocol";
import { softened } from "./kit";

// One that can be seen through, and is taller than this, is drawn so.
const LOW = 0.7;

function solidOf({ shape, corners, height }: Obstacle): BufferGeometry {
    const [first = new Vector3(), ...rest] = corners.map((corner) => new Vector3(...corner));
    if (shape === "box") {
        const size = (rest[0] ?? first).clone().sub(first);
        const centre = first.addScaledVector(size, 0.5);
        const box = new BoxGeometry(Math.abs(size.x), Math.abs(size.y), Math.abs(size.z));
        return box.toNonIndexed().translate(centre.x, centre.y, centre.z);
    }
    if (shape === "prism") {
        const footprint = new Shape(corners.map(([x, y]) => new Vector2(x, y)));
        const prism = new ExtrudeGeometry(footprint, { depth: height, bevelEnabled: false });
        return prism.translate(0, 0, first.z);
    }
    const fan = rest.slice(1).flatMap((corner, at) => [first, rest[at] ?? corner, corner]);
    return new BufferGeometry().setFromPoints(fan);
}

function painted(obstacle: Obstacle): BufferGeometry {
    const points = solidOf(obstacle).getAttribute("position");
    const tint = softened(obstacle.colour).toArray();
    const tints = Float32Array.from({ length: points.count * 3 }, (_, at) => tint[at % 3] ?? 0);
    const solid = new BufferGeometry().setAttribute("position", points);
    solid.setAttribute("color", new BufferAttribute(tints, 3)).computeVertexNormals();
    return solid;
}

function isGlassy({ opaque, height, corners }: Obstacle): boolean {
    const levels = corners.map((corner) => corner[2]);
    return !opaque && Math.max(height, Math.max(...levels) - Math.min(...levels)) > LOW;
}

/** All of them, in two draws. */
export function makeObstacles(obstacles: Obstacle[]): Group {
    const group = new Group();
    for (const transparent of [false, true]) {
        const some = obstacles.filter((each) => isGlassy(each) === transparent);
        if (some.length === 0) continue;
        const opacity = transparent ? 0.45 : 1;
        const mesh = new Mesh(
            mergeGeometries(some.map(painted)),
            new MeshLambertMaterial({ vertexColors: true, side: DoubleSide, transparent, opacity }),
        );
        mesh.castShadow = mesh.receiveShadow = !transparent;
        group.add(mesh);
    }
    return group;
}

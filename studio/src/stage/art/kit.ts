// The few shapes that everything is modelled from. As on the stage, z is up and x is forward.
import {
    BoxGeometry,
    type BufferGeometry,
    Color,
    type ColorRepresentation,
    ConeGeometry,
    CylinderGeometry,
    IcosahedronGeometry,
    type Material,
    Mesh,
    MeshLambertMaterial,
    type Object3D,
    SphereGeometry,
    TorusGeometry,
} from "three";
import type { Vec } from "../../protocol";

const upright = <T extends BufferGeometry>(shape: T): T => shape.rotateX(Math.PI / 2);

/** Each reaches 1 from its centre along every axis. */
export const SHAPES = {
    ball: upright(new SphereGeometry(1, 28, 18)),
    bead: upright(new SphereGeometry(1, 12, 8)),
    dome: upright(new SphereGeometry(1, 16, 6, 0, 2 * Math.PI, 0, Math.PI / 2)),
    rock: new IcosahedronGeometry(1, 1),
    box: new BoxGeometry(2, 2, 2),
    drum: upright(new CylinderGeometry(1, 1, 2, 36)),
    cone: upright(new ConeGeometry(1, 2, 12)),
    hoop: new TorusGeometry(1, 0.05, 6, 48),
};

const SHARED = new Set<unknown>(Object.values(SHAPES));
const CHALK = new Color("#fff4e0");

/** Stage files name pure colours, which are harsh beside each other. */
export function softened(colour: ColorRepresentation): Color {
    return new Color(colour).lerp(CHALK, 0.045);
}

export function matte(color: ColorRepresentation, flatShading = false): MeshLambertMaterial {
    return new MeshLambertMaterial({ color, flatShading });
}

/** Adds a shape to `parent`. `reach` is half its size. */
export function piece(
    parent: Object3D,
    shape: keyof typeof SHAPES,
    material: Material,
    at: Vec,
    reach: Vec | number,
): Mesh {
    const mesh = new Mesh(SHAPES[shape], material);
    mesh.position.set(...at);
    if (typeof reach === "number") mesh.scale.setScalar(reach);
    else mesh.scale.set(...reach);
    mesh.castShadow = true;
    parent.add(mesh);
    return mesh;
}

/** Takes it off the stage, and frees what the graphics card holds for it. */
export function discard(object: Object3D): void {
    object.removeFromParent();
    object.traverse((each) => {
        if (!(each instanceof Mesh)) return;
        const { geometry, material } = each as Mesh<BufferGeometry, MeshLambertMaterial>;
        if (!SHARED.has(geometry)) geometry.dispose();
        material.map?.dispose();
        material.dispose();
    });
}

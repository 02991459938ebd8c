#include "maps/mesh/faces.h"

static void measure(Face *face) {
    const Spot *c = face->corners;
    const Spot u = {c[1].a - c[0].a, c[1].b - c[0].b, c[1].height - c[0].height},
               v = {c[2].a - c[0].a, c[2].b - c[0].b, c[2].height - c[0].height};
    const Spot normal = {(u.b * v.height - u.height * v.b) / 2, (u.height * v.a - u.a * v.height) / 2,
                         (u.a * v.b - u.b * v.a) / 2};
    face->normal = normal;
    face->area = sqrt(normal.a * normal.a + normal.b * normal.b + normal.height * normal.height);
}

bool face_next(FaceWalk *walk, Face *face) {
    for (; walk->part < walk->meshes->count; walk->part++, walk->triangle = 0) {
        const LevelMesh *mesh = &walk->meshes->parts[walk->part];
        while (walk->triangle < mesh->triangle_count) {
            const uint32_t *indices = &mesh->triangles[3 * walk->triangle++];
            for (size_t i = 0; i < 3; i++)
                face->corners[i] = spot_of(walk->meshes->axes, mesh->vertices[indices[i]]);
            measure(face);
            if (face->area > 0) return true;
        }
    }
    return false;
}

PlaneBox meshes_bounds(const Meshes *meshes) {
    PlaneBox bounds = PLANE_BOX_EMPTY;
    Face face;
    for (FaceWalk walk = {.meshes = meshes}; face_next(&walk, &face);) {
        for (size_t i = 0; i < 3; i++) bounds = box_include(bounds, spot_in_plane(face.corners[i]));
    }
    return bounds;
}

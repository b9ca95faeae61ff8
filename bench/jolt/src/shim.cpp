// The C functions that lib.rs calls. Queries go straight to the mesh, past the broad phase.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace shim {

using namespace JPH;

constexpr float MISS = -1.0f;

struct WalkSettings {
    float radius, height, max_slope_degrees, step, snap, gravity, tick;
};

struct Walkers {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter broad_phase_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    TempAllocatorImpl scratch{1 << 22};
    CharacterVirtual::ExtendedUpdateSettings update;
    WalkSettings settings;
    Array<Ref<CharacterVirtual>> characters;
};

static const Shape *retained(const Shape *shape) {
    shape->AddRef();
    return shape;
}

extern "C" {

void jolt_start() {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
}

const Shape *jolt_mesh(const Float3 *vertices, size_t vertex_count, const uint32 (*triangles)[3],
                       size_t triangle_count) {
    IndexedTriangleList indexed;
    indexed.reserve(triangle_count);
    for (size_t i = 0; i < triangle_count; ++i)
        indexed.emplace_back(triangles[i][0], triangles[i][1], triangles[i][2], 0);
    MeshShapeSettings settings(VertexList(vertices, vertices + vertex_count), std::move(indexed));
    settings.mMaxTrianglesPerLeaf = 4;
    Shape::ShapeResult result = settings.Create();
    return result.IsValid() ? retained(result.Get()) : nullptr;
}

const Shape *jolt_capsule(float radius, float height) {
    float half_axis = height / 2 - radius;
    if (half_axis > 0)
        return retained(new CapsuleShape(half_axis, radius));
    return retained(new SphereShape(radius));
}

void jolt_release(const Shape *shape) { shape->Release(); }

// This form of the cast hits both faces.
float jolt_cast_ray(const Shape *mesh, const Float3 *origin, const Float3 *displacement) {
    RayCastResult hit;
    RayCast ray{Vec3(*origin), Vec3(*displacement)};
    return mesh->CastRay(ray, SubShapeIDCreator(), hit) ? hit.mFraction : MISS;
}

float jolt_sweep(const Shape *mesh, const Shape *shape, const Float3 *centre,
                 const Float3 *displacement) {
    ShapeCastSettings settings;
    settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    ShapeCast cast(shape, Vec3::sOne(), Mat44::sTranslation(Vec3(*centre)), Vec3(*displacement));
    ClosestHitCollisionCollector<CastShapeCollector> closest;
    CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, mesh, Vec3::sOne(), {},
                                                   Mat44::sIdentity(), {}, {}, closest);
    return closest.HadHit() ? closest.mHit.mFraction : MISS;
}

bool jolt_overlaps(const Shape *mesh, const Shape *shape, const Float3 *centre) {
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    AnyHitCollisionCollector<CollideShapeCollector> any;
    CollisionDispatch::sCollideShapeVsShape(shape, mesh, Vec3::sOne(), Vec3::sOne(),
                                            Mat44::sTranslation(Vec3(*centre)), Mat44::sIdentity(),
                                            {}, {}, settings, any);
    return any.HadHit();
}

Walkers *jolt_walkers(const Shape *mesh, const WalkSettings *settings, size_t count) {
    Walkers *walkers = new Walkers;
    walkers->settings = *settings;
    walkers->update.mWalkStairsStepUp = Vec3(0, settings->step, 0);
    walkers->update.mStickToFloorStepDown = Vec3(0, -settings->snap, 0);
    walkers->layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));

    PhysicsSystem &system = walkers->system;
    system.Init(16, 0, 16, 16, walkers->layers, walkers->broad_phase_filter, walkers->pair_filter);
    BodyCreationSettings level(mesh, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
    system.GetBodyInterface().CreateAndAddBody(level, EActivation::DontActivate);
    system.OptimizeBroadPhase();

    float half_axis = settings->height / 2 - settings->radius;
    CharacterVirtualSettings character;
    character.mShape = new CapsuleShape(half_axis, settings->radius);
    character.mMaxSlopeAngle = DegreesToRadians(settings->max_slope_degrees);
    // Only the lower cap can stand on something.
    character.mSupportingVolume = Plane(Vec3::sAxisY(), half_axis);
    for (size_t i = 0; i < count; ++i)
        walkers->characters.push_back(
            new CharacterVirtual(&character, RVec3::sZero(), Quat::sIdentity(), &system));
    return walkers;
}

void jolt_free_walkers(Walkers *walkers) { delete walkers; }

// Jolt lifts a character's shape above its position by the padding.
void jolt_place(Walkers *walkers, size_t index, const Float3 *centre) {
    CharacterVirtual &character = *walkers->characters[index];
    character.SetPosition(Vec3(*centre) - Vec3(0, character.GetCharacterPadding(), 0));
    character.RefreshContacts({}, {}, {}, {}, walkers->scratch);
}

// Returns whether the character ends on walkable ground.
bool jolt_walk(Walkers *walkers, size_t index, const Float3 *velocity, Float3 *centre) {
    CharacterVirtual &character = *walkers->characters[index];
    character.SetLinearVelocity(Vec3(*velocity));
    character.ExtendedUpdate(walkers->settings.tick, Vec3(0, -walkers->settings.gravity, 0),
                             walkers->update, {}, {}, {}, {}, walkers->scratch);
    character.GetCenterOfMassPosition().StoreFloat3(centre);
    return character.GetGroundState() == CharacterBase::EGroundState::OnGround;
}

} // extern "C"

} // namespace shim

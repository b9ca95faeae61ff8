//! Embree 4 in robust mode, on one thread. It is loaded at run time, so that it can be absent.

use std::ffi::{c_char, c_void};
use std::ptr;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use libloading::Library;

use super::MeshLibrary;
use crate::level::Triangles;

type Handle = *mut c_void;

const SCENE_FLAG_ROBUST: u32 = 4;
const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
const BUFFER_TYPE_INDEX: u32 = 0;
const BUFFER_TYPE_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const NO_GEOMETRY: u32 = u32::MAX;

#[derive(Default)]
#[repr(C, align(16))]
struct RayHit {
    origin: Vec3,
    near: f32,
    direction: Vec3,
    time: f32,
    far: f32,
    mask: u32,
    id: u32,
    flags: u32,
    normal: Vec3,
    uv: [f32; 2],
    primitive: u32,
    geometry: u32,
    instances: [u32; 5],
}

#[derive(Clone, Copy)]
struct Api {
    device: Handle,
    device_error: unsafe extern "C" fn(Handle) -> u32,
    new_scene: unsafe extern "C" fn(Handle) -> Handle,
    set_scene_flags: unsafe extern "C" fn(Handle, u32),
    commit_scene: unsafe extern "C" fn(Handle),
    release_scene: unsafe extern "C" fn(Handle),
    new_geometry: unsafe extern "C" fn(Handle, u32) -> Handle,
    new_buffer: unsafe extern "C" fn(Handle, u32, u32, u32, usize, usize) -> *mut c_void,
    commit_geometry: unsafe extern "C" fn(Handle),
    attach_geometry: unsafe extern "C" fn(Handle, Handle) -> u32,
    release_geometry: unsafe extern "C" fn(Handle),
    intersect: unsafe extern "C" fn(Handle, &mut RayHit, *mut c_void),
}

impl Api {
    fn load() -> Result<Self> {
        // SAFETY: the signatures are those of Embree 4's headers, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libembree4.so.4")?));
            let new_device: unsafe extern "C" fn(*const c_char) -> Handle =
                *library.get("rtcNewDevice")?;
            let device = new_device(c"threads=1".as_ptr());
            ensure!(!device.is_null(), "it does not support this processor");
            Ok(Self {
                device,
                device_error: *library.get("rtcGetDeviceError")?,
                new_scene: *library.get("rtcNewScene")?,
                set_scene_flags: *library.get("rtcSetSceneFlags")?,
                commit_scene: *library.get("rtcCommitScene")?,
                release_scene: *library.get("rtcReleaseScene")?,
                new_geometry: *library.get("rtcNewGeometry")?,
                new_buffer: *library.get("rtcSetNewGeometryBuffer")?,
                commit_geometry: *library.get("rtcCommitGeometry")?,
                attach_geometry: *library.get("rtcAttachGeometry")?,
                release_geometry: *library.get("rtcReleaseGeometry")?,
                intersect: *library.get("rtcIntersect1")?,
            })
        }
    }

    /// # Safety
    /// `geometry` must be alive, and `format` must describe `T`.
    unsafe fn fill<T: Copy>(
        &self,
        geometry: Handle,
        kind: u32,
        format: u32,
        items: &[T],
    ) -> Result<()> {
        // SAFETY: the new buffer has room for the items.
        unsafe {
            let buffer = (self.new_buffer)(geometry, kind, 0, format, size_of::<T>(), items.len());
            ensure!(!buffer.is_null(), "a buffer was refused");
            ptr::copy_nonoverlapping(items.as_ptr(), buffer.cast(), items.len());
        }
        Ok(())
    }
}

thread_local! {
    static API: Option<Api> = Api::load().inspect_err(|error| eprintln!("Embree is skipped: {error:#}")).ok();
}

pub struct Embree {
    api: Api,
    scene: Handle,
}

impl Embree {
    pub fn is_installed() -> bool {
        API.with(Option::is_some)
    }
}

impl MeshLibrary for Embree {
    fn build(mesh: &Triangles) -> Result<Self> {
        let api = API.with(|&api| api).context("it is not installed")?;
        // SAFETY: each handle is used between its creation and its release.
        unsafe {
            let geometry = (api.new_geometry)(api.device, GEOMETRY_TYPE_TRIANGLE);
            api.fill(geometry, BUFFER_TYPE_VERTEX, FORMAT_FLOAT3, &mesh.vertices)?;
            api.fill(geometry, BUFFER_TYPE_INDEX, FORMAT_UINT3, &mesh.indices)?;
            (api.commit_geometry)(geometry);
            let scene = (api.new_scene)(api.device);
            (api.set_scene_flags)(scene, SCENE_FLAG_ROBUST);
            (api.attach_geometry)(scene, geometry);
            (api.release_geometry)(geometry);
            (api.commit_scene)(scene);
            let error = (api.device_error)(api.device);
            ensure!(error == 0, "building failed with error {error}");
            Ok(Self { api, scene })
        }
    }

    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        let mut ray = RayHit {
            origin,
            direction: displacement,
            far: 1.0,
            mask: u32::MAX,
            geometry: NO_GEOMETRY,
            ..Default::default()
        };
        // SAFETY: the scene is alive and committed.
        unsafe { (self.api.intersect)(self.scene, &mut ray, ptr::null_mut()) };
        Ok((ray.geometry != NO_GEOMETRY).then_some(ray.far))
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the scene.
        unsafe { (self.api.release_scene)(self.scene) };
    }
}

//! Sends a frame to the graphics card, in three steps.
//!
//! 1. The blocks that have changed are drawn into a picture of the game's own size.
//! 2. Those blocks are stretched into a picture of the window's size. Stretching each quad
//!    separately would drop or double some lines of the font. A window of the game's own size
//!    skips this step.
//! 3. That whole picture is copied to the window, which may not have kept the previous frame.

use super::atlas::Atlas;
use super::frame::{BLOCKS, Frame};
use crate::draw::{Rect, Rgba, SCREEN};
#[cfg(not(target_arch = "wasm32"))]
use crate::platform::software_gl;
use crate::world::Point;
use macroquad::prelude::*;

/// The most quads in one draw call. Each has 4 vertices, and vertex indexes have 16 bits.
pub(super) const QUADS_PER_CALL: usize = 4000;

const GAME_SIZE: Vec2 = vec2(SCREEN.width as f32, SCREEN.height as f32);

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_Position = Projection * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
}";

const TINT_SHADER: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying vec2 uv;
varying lowp vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

/// Draws each game pixel as a flat square. Only the one screen pixel between two squares is
/// blended, so that all game pixels look the same size.
const STRETCH_SHADER: &str = "#version 100
precision highp float;
uniform highp sampler2D Texture;
uniform float Side;
uniform float Scale;
varying vec2 uv;
void main() {
    vec2 seam = floor(uv * Side + 0.5);
    vec2 place = seam + clamp((uv * Side - seam) * Scale, -0.5, 0.5);
    gl_FragColor = vec4(texture2D(Texture, place / Side).rgb, 1.0);
}";

pub(super) struct Renderer {
    pub frame: Frame,
    atlas: Texture2D,
    /// This is `None` if the driver refuses the shader. macroquad's default shader is used then,
    /// and every frame is drawn in full, because it lets the last frame show through translucent
    /// pixels.
    stretch_shader: Option<Material>,
    /// With this, a window of the game's own size needs no stretching.
    opaque_shader: Option<Material>,
    game: RenderTarget,
    window: RenderTarget,
    /// Where the game is in the window.
    view: Rect,
}

impl Renderer {
    pub fn new(atlas: Atlas) -> Self {
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: STRETCH_SHADER };
        let uniforms = ["Side", "Scale"].map(|name| UniformDesc::new(name, UniformType::Float1));
        let params = MaterialParams { uniforms: uniforms.into(), ..MaterialParams::default() };
        let game = render_target(SCREEN.width as u32, SCREEN.height as u32);
        game.texture.set_filter(FilterMode::Linear);
        Self {
            atlas: texture_of(&atlas),
            frame: Frame::new(atlas),
            stretch_shader: load_material(source, params).ok(),
            opaque_shader: opaque_shader(),
            game,
            window: render_target(1, 1),
            view: SCREEN,
        }
    }

    pub fn change_atlas(&mut self, atlas: Atlas) {
        self.atlas = texture_of(&atlas);
        self.frame = Frame::new(atlas);
    }

    pub fn show(&mut self, view: Rect) {
        let size = Vec2::from(miniquad::window::screen_size()).floor().max(Vec2::ONE);
        if (size, view) != (self.window.texture.size(), self.view) || self.stretch_shader.is_none()
        {
            self.reset(size, view);
        }
        match self.opaque_shader.as_ref().filter(|_| size == GAME_SIZE && view == SCREEN) {
            Some(shader) => {
                gl_use_material(shader);
                self.draw_changes(&self.window);
                gl_use_default_material();
            }
            None => self.stretch(&self.draw_changes(&self.game)),
        }
        self.copy_to_window(size);
        self.frame.finish();
    }

    fn reset(&mut self, size: Vec2, view: Rect) {
        if size != self.window.texture.size() {
            self.window = render_target(size.x as u32, size.y as u32);
            #[cfg(not(target_arch = "wasm32"))]
            software_gl::prepare(&self.window);
        }
        self.view = view;
        self.frame.invalidate();
        set_camera(&camera_on(Some(&self.window), size));
        clear_background(BLACK);
    }

    /// Draws the changed blocks into `target`, and returns them.
    fn draw_changes(&self, target: &RenderTarget) -> Vec<Rect> {
        let atlas_size = self.atlas.size();
        let mut changed: Vec<_> = self.frame.changes().collect();
        let blocks = changed.iter().map(|&(block, _)| block).collect();
        set_camera(&camera_on(Some(target), GAME_SIZE));
        // When a map scrolls, it is quicker to draw each quad once than to cut it into blocks.
        if changed.len() > BLOCKS / 2 {
            changed = vec![(SCREEN, &self.frame.quads)];
            clear_background(self.frame.background.0.into());
        }
        let mut vertices = Vec::new();
        for &(block, quads) in &changed {
            for quad in quads {
                let Some(part) = quad.to.within(block) else { continue };
                let place = |corner| Vec2::from(quad.texel_at(corner)) / atlas_size;
                vertices.extend(corners(part, quad.colour, place));
            }
        }
        draw_quads(&vertices, &self.atlas);
        blocks
    }

    fn stretch(&self, blocks: &[Rect]) {
        let Rect { x, y, width, height } = self.view;
        let viewport = Some((x, y, width, height));
        set_camera(&Camera2D { viewport, ..camera_on(Some(&self.window), GAME_SIZE) });
        if let Some(shader) = &self.stretch_shader {
            shader.set_uniform("Side", GAME_SIZE.x);
            shader.set_uniform("Scale", (width as f32 / GAME_SIZE.x).max(1.0));
            gl_use_material(shader);
        }
        let place = |corner: Point| vec2(corner.x as f32, corner.y as f32) / GAME_SIZE;
        // Grow each block by 1, because a pixel blends a little into its neighbours.
        let quads = blocks.iter().map(|block| corners(block.grown(1), Rgba([255; 4]), place));
        draw_quads(&quads.flatten().collect::<Vec<_>>(), &self.game.texture);
        gl_use_default_material();
    }

    fn copy_to_window(&self, size: Vec2) {
        set_camera(&camera_on(None, size));
        #[cfg(not(target_arch = "wasm32"))]
        if software_gl::is_in_use() {
            return software_gl::copy_to_window(&self.window);
        }
        draw_texture(&self.window.texture, 0.0, 0.0, WHITE);
    }
}

/// Makes a shader that is like macroquad's default, but leaves its picture opaque.
fn opaque_shader() -> Option<Material> {
    use miniquad::{BlendFactor::*, BlendState, BlendValue::SourceAlpha, Equation::Add};
    let pipeline_params = PipelineParams {
        color_blend: Some(BlendState::new(Add, Value(SourceAlpha), OneMinusValue(SourceAlpha))),
        alpha_blend: Some(BlendState::new(Add, One, OneMinusValue(SourceAlpha))),
        ..PipelineParams::default()
    };
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: TINT_SHADER };
    load_material(source, MaterialParams { pipeline_params, ..MaterialParams::default() }).ok()
}

fn texture_of(atlas: &Atlas) -> Texture2D {
    let texture = Texture2D::from_image(&atlas.image);
    texture.set_filter(FilterMode::Nearest);
    texture
}

/// Makes a camera that shows `size` units from the top left. With no target it draws to the window.
fn camera_on(target: Option<&RenderTarget>, size: Vec2) -> Camera2D {
    let render_target = target.cloned();
    Camera2D { target: size / 2.0, zoom: 2.0 / size, render_target, ..Camera2D::default() }
}

/// Returns a quad's vertices, clockwise from the top left. `place` gives their texture coordinates.
fn corners(area: Rect, colour: Rgba, place: impl Fn(Point) -> Vec2) -> [Vertex; 4] {
    let Rect { width, height, .. } = area;
    [area.at(0, 0), area.at(width, 0), area.at(width, height), area.at(0, height)].map(|corner| {
        let position = vec3(corner.x as f32, corner.y as f32, 0.0);
        Vertex { position, uv: place(corner), color: colour.0, normal: Vec4::ZERO }
    })
}

fn draw_quads(all: &[Vertex], texture: &Texture2D) {
    for vertices in all.chunks(4 * QUADS_PER_CALL) {
        let quads = (0..vertices.len() as u16).step_by(4);
        let indices = quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let texture = Some(texture.clone());
        draw_mesh(&Mesh { vertices: vertices.to_vec(), indices: indices.collect(), texture });
    }
}

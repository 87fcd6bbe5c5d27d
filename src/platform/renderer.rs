//! Sends a frame's squares to the graphics card.

use super::atlas::Atlas;
use super::batch::Batch;
use crate::draw::{self, Canvas, SCREEN};
use macroquad::prelude::*;

/// Squares a draw call. Each has four vertices, which are numbered with 16 bits.
pub(super) const SQUARES_PER_CALL: usize = 4000;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying vec2 uv;
void main() {
    gl_Position = Projection * vec4(position, 1);
    uv = texcoord;
}";

/// Only copies. Walls are most of a frame's pixels, and under software GL this halves their cost.
const SOLID_SHADER: &str = "#version 100
precision highp float;
uniform highp sampler2D Texture;
varying vec2 uv;
void main() {
    gl_FragColor = texture2D(Texture, uv);
}";

/// Stretches a finished frame. Each of the game's pixels is a flat square, blended only in the one
/// real pixel where it meets the next, so that all look the same size.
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

/// `clear_background` clears the depth buffer too, which we never use and software GL pays for.
#[allow(unsafe_code)]
fn clear_colour_only(colour: draw::Rgba) {
    let [red, green, blue, alpha] = colour.0.map(|part| f32::from(part) / 255.0);
    // SAFETY: the context is borrowed for this one call, in which nothing else of macroquad runs.
    unsafe { get_internal_gl() }.quad_context.clear(Some((red, green, blue, alpha)), None, None);
}

pub(super) struct Renderer {
    pub batch: Batch,
    mesh: Mesh,
    /// If the driver refuses it, macroquad's own shader will do.
    solid_shader: Option<Material>,
    stretch_shader: Option<Material>,
    /// Where a frame is drawn first, unless the window is a whole number of times its size.
    full_size: Option<RenderTarget>,
}

impl Renderer {
    pub fn new(atlas: Atlas) -> Self {
        let texture = Texture2D::from_image(&atlas.image);
        texture.set_filter(FilterMode::Nearest);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture) };
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: SOLID_SHADER };
        let solid_shader = load_material(source, MaterialParams::default()).ok();
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: STRETCH_SHADER };
        let uniforms = ["Side", "Scale"].map(|name| UniformDesc::new(name, UniformType::Float1));
        let params = MaterialParams { uniforms: uniforms.into(), ..MaterialParams::default() };
        let stretch_shader = load_material(source, params).ok();
        Self { batch: Batch::new(atlas), mesh, solid_shader, stretch_shader, full_size: None }
    }

    pub fn show(&mut self, view: draw::Rect) {
        clear_colour_only(self.batch.background);
        // OpenGL counts upwards from the bottom.
        let height = macroquad::miniquad::window::screen_size().1 as i32;
        let view = draw::Rect { y: height - view.y - view.height, ..view };
        draw_margins(view);
        let viewport = Some((view.x, view.y, view.width, view.height));
        let in_window = Camera2D { viewport, ..game_camera() };
        if view.width % SCREEN.width == 0 {
            set_camera(&in_window);
            return self.draw_batch();
        }
        // Scaling each square would drop or double strokes of the font, so the finished frame is
        // scaled instead. That doubles the cost under software GL.
        let frame = self.full_size.get_or_insert_with(smooth_frame).clone();
        set_camera(&Camera2D { render_target: Some(frame.clone()), ..game_camera() });
        clear_background(self.batch.background.0.into());
        self.draw_batch();
        set_camera(&in_window);
        if let Some(shader) = &self.stretch_shader {
            shader.set_uniform("Side", SCREEN.width as f32);
            shader.set_uniform("Scale", (view.width as f32 / SCREEN.width as f32).max(1.0));
            gl_use_material(shader);
        }
        draw_texture(&frame.texture, 0.0, 0.0, WHITE);
        gl_use_default_material();
    }

    fn draw_batch(&mut self) {
        if let Some(shader) = &self.solid_shader {
            gl_use_material(shader);
        }
        draw_squares(&mut self.mesh, &self.batch.solid);
        gl_use_default_material();
        draw_squares(&mut self.mesh, &self.batch.vertices);
        self.batch.clear(draw::colours::INK);
    }
}

fn smooth_frame() -> RenderTarget {
    let frame = render_target(SCREEN.width as u32, SCREEN.height as u32);
    frame.texture.set_filter(FilterMode::Linear);
    frame
}

/// One unit is one of the game's own pixels.
fn game_camera() -> Camera2D {
    let half = vec2(SCREEN.width as f32, SCREEN.height as f32) / 2.0;
    Camera2D { target: half, zoom: 1.0 / half, ..Camera2D::default() }
}

fn draw_squares(mesh: &mut Mesh, all: &[Vertex]) {
    for vertices in all.chunks(4 * SQUARES_PER_CALL) {
        let squares = (0..vertices.len() as u16).step_by(4);
        mesh.indices.clear();
        mesh.indices
            .extend(squares.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)));
        vertices.clone_into(&mut mesh.vertices);
        draw_mesh(mesh);
    }
}

/// Black to both sides of the game, or above and below it.
fn draw_margins(view: draw::Rect) {
    let (width, height) = macroquad::miniquad::window::screen_size();
    let half = vec2(width, height) / 2.0;
    let [x, y, side] = [view.x, view.y, view.width].map(|pixels| pixels as f32);
    // Like the viewport, these count upwards from the bottom.
    set_camera(&Camera2D { target: half, zoom: vec2(1.0, -1.0) / half, ..Camera2D::default() });
    for (left, bottom, right, top) in [
        (0.0, 0.0, x, height),
        (x + side, 0.0, width, height),
        (0.0, 0.0, width, y),
        (0.0, y + side, width, height),
    ] {
        if left < right && bottom < top {
            draw_rectangle(left, bottom, right - left, top - bottom, BLACK);
        }
    }
}

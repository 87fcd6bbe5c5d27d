//! Sends a frame's squares to the graphics card.

use super::atlas::Atlas;
use super::batch::Batch;
use crate::draw::{self, SCREEN};
use macroquad::prelude::*;

/// Squares a draw call. Each has four vertices, which are numbered with 16 bits.
pub(super) const SQUARES_PER_CALL: usize = 4000;

pub(super) struct Renderer {
    pub batch: Batch,
    mesh: Mesh,
}

impl Renderer {
    pub fn new(atlas: Atlas) -> Self {
        let texture = Texture2D::from_image(&atlas.image);
        texture.set_filter(FilterMode::Nearest);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture) };
        Self { batch: Batch { atlas, vertices: Vec::new() }, mesh }
    }

    pub fn show(&mut self, view: draw::Rect) {
        let half = vec2(SCREEN.width as f32, SCREEN.height as f32) / 2.0;
        let viewport = Some((view.x, view.y, view.width, view.height));
        set_camera(&Camera2D { target: half, zoom: 1.0 / half, viewport, ..Camera2D::default() });
        for vertices in self.batch.vertices.chunks(4 * SQUARES_PER_CALL) {
            let squares = (0..vertices.len() as u16).step_by(4);
            self.mesh.indices.clear();
            self.mesh
                .indices
                .extend(squares.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)));
            vertices.clone_into(&mut self.mesh.vertices);
            draw_mesh(&self.mesh);
        }
        self.batch.vertices.clear();
    }
}

//! The one loop: events in, time on, a frame out.

use super::atlas::Atlas;
use super::batch::Batch;
use super::events::Events;
use super::pacer::Pacer;
use super::viewport;
use crate::draw::SCREEN;
use crate::screens::Play;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::window::screen_size;
use macroquad::prelude::*;
use std::path::PathBuf;
use std::time::Instant;

/// Squares a draw call. Each has four vertices, which are numbered with 16 bits.
pub(super) const SQUARES_PER_CALL: usize = 4000;

pub(super) async fn run(mut play: Play, folder: Option<PathBuf>) {
    let subscriber = register_input_subscriber();
    let mut renderer = Renderer::new(Atlas::new(folder.as_deref()));
    let (start, mut pacer) = (Instant::now(), Pacer::default());
    let mut last_frame = start;
    loop {
        let mut events = Events::default();
        repeat_all_miniquad_input(&mut events, subscriber);
        // macroquad keeps every typed character until it is asked to forget them.
        clear_input_queue();
        events.list.into_iter().for_each(|event| play.handle(event));

        let now = Instant::now();
        play.update(now - last_frame);
        last_frame = now;

        play.draw(&mut renderer.batch);
        renderer.show();
        std::thread::sleep(pacer.wait_at(start.elapsed()));
        next_frame().await;
    }
}

struct Renderer {
    batch: Batch,
    mesh: Mesh,
}

impl Renderer {
    fn new(atlas: Atlas) -> Self {
        atlas.warnings.iter().for_each(crate::cli::tell);
        let texture = Texture2D::from_image(&atlas.image);
        texture.set_filter(FilterMode::Nearest);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture) };
        Self { batch: Batch { atlas, vertices: Vec::new() }, mesh }
    }

    fn show(&mut self) {
        let view = viewport::fit(screen_size());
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

//! A fast way to copy a picture to the window on a machine with no graphics card.
//!
//! Mesa's llvmpipe runs a shader on every pixel of a textured quad, which costs as much as the rest
//! of the game. But between two pictures with the same pixel format, it only copies memory.
#![allow(unsafe_code)]

use macroquad::miniquad::gl::*;
use macroquad::miniquad::{PassAction, RawId};
use macroquad::prelude::{RenderTarget, get_internal_gl};
use std::ffi::CStr;

const GL_RENDERER: GLenum = 0x1F01;
const GL_TEXTURE_BINDING_2D: GLenum = 0x8069;
const GL_BGRA: GLenum = 0x80E1;

pub(crate) fn is_in_use() -> bool {
    // SAFETY: the window's context is current, and the name is null or lasts as long as that.
    unsafe {
        let name = glGetString(GL_RENDERER);
        !name.is_null() && CStr::from_ptr(name.cast()).to_bytes().starts_with(b"llvmpipe")
    }
}

/// Gives a new picture the same colour order as the window: blue, green, red.
pub(crate) fn prepare(picture: &RenderTarget) {
    if !is_in_use() {
        return;
    }
    let size = picture.texture.size().as_ivec2();
    // SAFETY: the context is borrowed for these calls, in which nothing else of macroquad runs. No
    // pixels are read, and the binding that miniquad remembers is put back.
    unsafe {
        let context = get_internal_gl().quad_context;
        #[allow(irrefutable_let_patterns, reason = "macOS has another kind")]
        let RawId::OpenGl(name) = context.texture_raw_id(picture.texture.raw_miniquad_id()) else {
            return;
        };
        let mut bound = 0;
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &mut bound);
        glBindTexture(GL_TEXTURE_2D, name);
        let (kind, bytes, none) = (GL_RGBA as GLint, GL_UNSIGNED_BYTE, std::ptr::null());
        glTexImage2D(GL_TEXTURE_2D, 0, kind, size.x, size.y, 0, GL_BGRA, bytes, none);
        glBindTexture(GL_TEXTURE_2D, bound as GLuint);
    }
}

/// The picture must have the same size as the window.
pub(crate) fn copy_to_window(picture: &RenderTarget) {
    let [width, height] = picture.texture.size().as_ivec2().to_array();
    // SAFETY: the context is borrowed as above, and ending the pass puts the framebuffers back.
    unsafe {
        let context = get_internal_gl().quad_context;
        context.begin_pass(Some(picture.render_pass.raw_miniquad_id()), PassAction::Nothing);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        // The window counts its rows upwards from the bottom.
        glBlitFramebuffer(
            0,
            height,
            width,
            0,
            0,
            0,
            width,
            height,
            GL_COLOR_BUFFER_BIT,
            GL_NEAREST,
        );
        context.end_render_pass();
    }
}

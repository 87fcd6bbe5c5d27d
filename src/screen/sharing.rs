//! The question that offers the ways of sending a code to a friend.

use super::{Action, Context, Question, SystemRequest, Transition};
use crate::pack::Pack;
use crate::store::share::{Code, CodeKind};
use crate::text::sentence;

/// Chat programs take no more characters than this in one message.
pub(crate) const LONGEST_MESSAGE: usize = 2000;
const LONGEST_FILE_NAME: usize = 40;

/// Shows the ways to send a code, or says why there is no code. `name` is for the file, and `about`
/// says what a friend can do with it. `more` can add answers.
pub(crate) fn offer(
    code: Result<Code, String>,
    (name, about): (&str, &str),
    context: &mut Context,
    more: impl FnOnce(Question) -> Question,
) -> Option<Transition> {
    match code {
        Ok(code) => Transition::push(more(ways_to_send(code, name, about, context))),
        Err(reason) => {
            context.feedback.warn(format!("This cannot be shared: {}", sentence(reason)));
            None
        }
    }
}

/// Offers one level of a pack, or else all of them.
pub(crate) fn offer_pack(
    pack: &Pack,
    level: Option<usize>,
    context: &mut Context,
    more: impl FnOnce(Question) -> Question,
) -> Option<Transition> {
    let code = Code::of_pack(pack, level, &context.wins);
    let level_name = pack.level(level.unwrap_or(1)).and_then(|level| level.name.as_deref());
    let name = if level.is_some() { level_name } else { pack.name().or(level_name) };
    let is_one_level = code.as_ref().is_ok_and(|code| code.kind == CodeKind::Map);
    let what = if is_one_level { "This level" } else { "The whole game" };
    let about = format!("{what}, with its pictures. A friend can play it, and change a copy.");
    offer(code, (name.unwrap_or_default(), &about), context, more)
}

fn ways_to_send(code: Code, name: &str, about: &str, context: &Context) -> Question {
    let site = context.launch.site.as_deref();
    let line = code.for_site(site);
    let title = if name.is_empty() { "Gremlins" } else { name }.to_owned();
    let name = file_name(name);
    let copy = if site.is_some() { "Copy the link" } else { "Copy the code" };
    let file = SystemRequest::File { name: format!("{name}.txt"), text: format!("{line}\n") };
    let mut ways = vec![(copy, SystemRequest::Copy(line.clone())), ("Save it as a file", file)];
    let mut size = format!("It takes {} characters", line.len());
    if line.len() > LONGEST_MESSAGE {
        size += ", too many for some chat programs, so a file is safer";
        ways.reverse();
    }
    if context.device.is_web_page {
        let page = SystemRequest::Page { name: format!("{name}.html"), title, code: code.text };
        ways.push(("Save a page that plays it", page));
    }
    let mut question = Question::new(format!("{about}\n{size}."));
    for (label, request) in ways {
        question = question.answer(label, Action::Request(request));
    }
    question
}

/// Letters and digits with hyphens between them, which every system accepts.
fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    if name.is_empty() { "gremlins".into() } else { name.chars().take(LONGEST_FILE_NAME).collect() }
}

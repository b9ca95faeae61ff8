//! Wavefront OBJ. An object (`o`) is a node, and a group (`g`) is a node below its object.
//!
//! `g a b` puts faces in two groups, but exporters also write one name with a space in it. So the
//! faces go in a node with the whole name, below a node for each word.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DAffine3, DVec3};

use super::builder::SceneBuilder;
use super::polygon::check_corner_count;
use super::space::Space;
use super::vertices::Vertices;
use super::{out_of_range, quoted, text};
use crate::budget::Budget;
use crate::limits::MAX_NODES;
use crate::scene::Node;
use crate::{Error, Result};

/// What opens a comment after a statement that may hold a name.
const COMMENT: &str = " # ";

pub(super) fn read(bytes: &[u8], builder: &mut SceneBuilder) -> Result<Space> {
    let text = text(bytes);
    let mut obj = Obj::new(builder);
    let mut continued = String::new();
    let lines = text.split("\r\n").flat_map(|line| line.split(['\n', '\r']));
    let mut lines = lines.peekable();
    while let Some(line) = lines.next() {
        obj.line += 1;
        let is_last = lines.peek().is_none();
        let line = without_comment(line).trim_ascii();
        let outcome = match line.strip_suffix('\\') {
            Some(start) if !is_last && !start.contains(COMMENT) => {
                continued.extend([start, " "]);
                continue;
            }
            _ if continued.is_empty() => obj.statement(line, is_last),
            _ => obj.statement((std::mem::take(&mut continued) + line).trim_ascii(), is_last),
        };
        outcome.map_err(|error| at_line(error, obj.line))?;
    }
    obj.build()?;
    Ok(Space::Y_UP)
}

fn at_line(error: Error, line: u32) -> Error {
    error.at(format_args!("line {line}"))
}

/// A `#` that opens a line is a comment. Further on it may be part of a name, as in 3ds Max's
/// `Material #25`, so statements that hold numbers look for it themselves.
fn without_comment(line: &str) -> &str {
    if line.trim_ascii_start().starts_with('#') { "" } else { line }
}

fn words(arguments: &str) -> impl Iterator<Item = &str> {
    let words = arguments.split_ascii_whitespace();
    words.take_while(|word| !word.starts_with('#'))
}

/// A name without the comment that may follow it.
fn name(arguments: &str) -> &str {
    let name = arguments.split_once(COMMENT).map_or(arguments, |(name, _)| name);
    name.trim_ascii()
}

struct Face {
    corners: Range<u32>,
    material: Option<u32>,
    line: u32,
}

/// The faces of one group in one object.
struct Part {
    object: usize,
    group: String,
    faces: Vec<Face>,
}

/// The statements so far. Faces wait until the end, as they may use vertices that come later.
struct Obj<'a> {
    builder: &'a mut SceneBuilder,
    line: u32,
    vertices: Vertices,
    vertex_budget: Budget,
    triangle_budget: Budget,
    corners: Vec<u32>,
    /// Names of objects. The first stands for whatever comes before any `o`.
    objects: Vec<String>,
    parts: Vec<Part>,
    /// The current object's parts, by the name of the group, which a file may return to.
    part_by_group: BTreeMap<String, usize>,
    group: String,
    /// The current part, once it has a face.
    part: Option<usize>,
    material: Option<u32>,
}

impl<'a> Obj<'a> {
    fn new(builder: &'a mut SceneBuilder) -> Self {
        Self {
            builder,
            line: 0,
            vertices: Vertices::default(),
            vertex_budget: Budget::vertices(),
            triangle_budget: Budget::triangles(),
            corners: Vec::new(),
            objects: vec![String::new()],
            parts: Vec::new(),
            part_by_group: BTreeMap::new(),
            group: String::new(),
            part: None,
            material: None,
        }
    }

    fn statement(&mut self, line: &str, is_last: bool) -> Result<()> {
        let (keyword, arguments) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match keyword {
            "v" => return self.vertex(arguments),
            "f" | "fo" => return self.face(arguments, is_last),
            "o" => {
                self.objects.push(name(arguments).to_owned());
                self.part_by_group.clear();
                // A group that is named just before an object is meant for it.
                if self.part.take().is_some() {
                    self.group.clear();
                }
            }
            "g" => (self.group, self.part) = (name(arguments).to_owned(), None),
            "usemtl" => self.material = self.builder.material(name(arguments))?,
            "call" => {
                let cause = "it calls another file, which is not followed: export them as one";
                return Err(Error::unsupported(cause));
            }
            // The last three are the patches of older versions.
            "surf" | "bsp" | "bzp" | "cdp" => {
                let cause = "free-form surfaces cannot be read: export them as polygons";
                return Err(Error::unsupported(cause));
            }
            _ => {}
        }
        if self.objects.len().max(self.parts.len()) > MAX_NODES {
            return Err(Error::too_large(MAX_NODES, "nodes"));
        }
        Ok(())
    }

    /// A weight or a colour may follow the three coordinates.
    fn vertex(&mut self, arguments: &str) -> Result<()> {
        let mut words = words(arguments);
        let mut coordinate = || {
            let word = words.next();
            let word = word.ok_or_else(|| Error::invalid("a vertex needs three coordinates"))?;
            word.parse()
                .map_err(|_| Error::invalid(format_args!("{} is not a number", quoted(word))))
        };
        let position = DVec3::new(coordinate()?, coordinate()?, coordinate()?);
        self.vertex_budget.spend(1)?;
        self.vertices.push(position)
    }

    fn face(&mut self, arguments: &str, is_last: bool) -> Result<()> {
        let start = self.corners.len();
        for word in words(arguments) {
            self.corners.push(self.corner(word)?);
            check_corner_count(self.corners.len() - start)?;
        }
        let end = self.corners.len();
        if end - start < 3 {
            // Some exporters write a loose edge as a face, but they do end its line.
            if is_last {
                return Err(Error::invalid("the file is cut short inside a face"));
            }
            self.corners.truncate(start);
            return Ok(());
        }
        self.triangle_budget.spend(end - start - 2)?;
        let part = self.current_part();
        self.parts[part].faces.push(Face {
            corners: start as u32..end as u32,
            material: self.material,
            line: self.line,
        });
        Ok(())
    }

    /// The vertex in `vertex/texture/normal`, which counts from 1, or back from the latest.
    fn corner(&self, word: &str) -> Result<u32> {
        let digits = word.bytes().take_while(|&byte| byte != b'/').count();
        let number: i64 = word[..digits]
            .parse()
            .map_err(|_| Error::invalid(format_args!("{} is not a vertex number", quoted(word))))?;
        let count = self.vertices.positions().len();
        let index = if number < 0 { count as i64 + number } else { number - 1 };
        u32::try_from(index).map_err(|_| out_of_range("vertex", number, count))
    }

    fn current_part(&mut self) -> usize {
        *self.part.get_or_insert_with(|| {
            let entry = self.part_by_group.entry(self.group.clone());
            *entry.or_insert_with(|| {
                self.parts.push(Part {
                    object: self.objects.len() - 1,
                    group: self.group.clone(),
                    faces: Vec::new(),
                });
                self.parts.len() - 1
            })
        })
    }

    /// Objects and groups with no faces are left out: they have no position, so they mark nothing.
    fn build(mut self) -> Result<()> {
        let count = self.vertices.positions().len();
        if count == 0 && self.parts.is_empty() {
            return Err(Error::invalid("it is not an OBJ model: there are no vertices"));
        }
        let mut object_nodes = vec![None; self.objects.len()];
        for part in &self.parts {
            let mesh = self.builder.add_mesh("");
            for face in &part.faces {
                let corners = &self.corners[face.corners.start as usize..face.corners.end as usize];
                // Checked here as well, to give the number as the file has it.
                let outcome = match corners.iter().find(|&&corner| corner as usize >= count) {
                    Some(&corner) => Err(out_of_range("vertex", u64::from(corner) + 1, count)),
                    None => self.builder.add_face(mesh, &mut self.vertices, corners, face.material),
                };
                outcome.map_err(|error| at_line(error, face.line))?;
            }

            let mut add_node = |name: &str, parent| {
                let name = name.to_owned();
                self.builder.add_node(Node { name, parent, ..Node::default() })
            };
            let object = &mut object_nodes[part.object];
            if part.object > 0 && object.is_none() {
                *object = Some(add_node(&self.objects[part.object], None)?);
            }
            let node = match *object {
                Some(object) if part.group.is_empty() => object,
                mut parent => {
                    // Exporters list the innermost group first.
                    let words = part.group.split_ascii_whitespace().rev();
                    for word in words.filter(|word| *word != part.group) {
                        parent = Some(add_node(word, parent)?);
                    }
                    add_node(&part.group, parent)?
                }
            };
            self.builder.place(node, mesh, DAffine3::IDENTITY)?;
        }
        Ok(())
    }
}

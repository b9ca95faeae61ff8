//! Reads the data objects of a .x file that bear on geometry, and skips the rest.

use glam::{DAffine3, DMat4, DVec3};

use super::frames::{File, Kind, Object};
use super::{Token, Tokens};
use crate::budget::Budget;
use crate::formats3d::builder::SceneBuilder;
use crate::formats3d::polygon::check_corner_count;
use crate::formats3d::vertices::Vertices;
use crate::formats3d::{out_of_range, quoted};
use crate::limits::{MAX_NESTING, MAX_NODES};
use crate::{Error, Result};

/// Reads frames, and adds meshes to `builder` without placing them.
pub(super) fn read<'a>(tokens: impl Tokens<'a>, builder: &mut SceneBuilder) -> Result<File> {
    let mut reader = Reader {
        tokens,
        builder,
        objects: Vec::new(),
        // A node may take a frame, a matrix and a mesh.
        object_budget: Budget::new(3 * MAX_NODES, "objects"),
        vertex_budget: Budget::vertices(),
        triangle_budget: Budget::triangles(),
    };
    let top = reader.contents(0)?;
    Ok(File { objects: reader.objects, top })
}

/// What comes next inside an object, or at the top of the file.
enum Child {
    /// The opening of an object, whose template's name is in lower case.
    Object {
        template: Vec<u8>,
        name: String,
    },
    Reference(String),
}

struct Reader<'b, T> {
    tokens: T,
    builder: &'b mut SceneBuilder,
    objects: Vec<Object>,
    object_budget: Budget,
    vertex_budget: Budget,
    triangle_budget: Budget,
}

impl<'a, T: Tokens<'a>> Reader<'_, T> {
    /// The objects in a frame or, at depth 0, at the top of the file.
    fn contents(&mut self, depth: usize) -> Result<Vec<usize>> {
        if depth > MAX_NESTING {
            return Err(self.tokens.blame(Error::too_large(MAX_NESTING, "nested frames")));
        }
        let mut contents = Vec::new();
        while let Some(child) = self.child(depth == 0)? {
            let (kind, name) = match child {
                Child::Reference(name) => (Kind::Reference, name),
                Child::Object { template, name } => (self.object(&template, &name, depth)?, name),
            };
            self.object_budget.spend(1).map_err(|error| self.tokens.blame(error))?;
            contents.push(self.objects.len());
            self.objects.push(Object { name, kind });
        }
        Ok(contents)
    }

    fn object(&mut self, template: &[u8], name: &str, depth: usize) -> Result<Kind> {
        match template {
            b"frame" => self.contents(depth + 1).map(Kind::Frame),
            b"frametransformmatrix" => self.matrix().map(Kind::Transform),
            b"mesh" => match self.mesh(name) {
                Ok(mesh) => Ok(Kind::Mesh(mesh)),
                Err(error) => Err(error.at(format_args!("mesh {}", quoted(name)))),
            },
            b"patchmesh" | b"patchmesh9" => {
                let cause = "curved patches cannot be read: export them as polygons";
                Err(self.tokens.blame(Error::unsupported(cause)))
            }
            _ => self.skip_rest().map(|_| Kind::Other),
        }
    }

    /// The file has row vectors and lists rows, which is the same as listing columns here.
    fn matrix(&mut self) -> Result<DAffine3> {
        let mut numbers = [0.0; 16];
        for number in &mut numbers {
            *number = self.number()?;
        }
        self.skip_rest()?;
        Ok(DAffine3::from_mat4(DMat4::from_cols_array(&numbers)))
    }

    fn mesh(&mut self, name: &str) -> Result<usize> {
        let mut vertices = Vertices::default();
        for _ in 0..self.integer()? {
            let position = DVec3::new(self.number()?, self.number()?, self.number()?);
            let added = self.vertex_budget.spend(1).and_then(|()| vertices.push(position));
            added.map_err(|error| self.tokens.blame(error))?;
        }

        // Materials come after the faces, so those wait.
        let (mut corners, mut ends) = (Vec::new(), Vec::new());
        for _ in 0..self.integer()? {
            let (start, count) = (corners.len(), self.integer()? as usize);
            check_corner_count(count).map_err(|error| self.tokens.blame(error))?;
            for _ in 0..count {
                corners.push(self.integer()?);
            }
            let added = self.triangle_budget.spend(count.max(3) - 2);
            let added = added.and_then(|()| vertices.check(&corners[start..]));
            added.map_err(|error| self.tokens.blame(error))?;
            ends.push(corners.len());
        }

        let mut materials = Vec::new();
        while let Some(child) = self.child(false)? {
            match child {
                Child::Object { template, .. } if template == b"meshmateriallist" => {
                    materials = self.material_list(ends.len())?;
                }
                Child::Object { .. } => _ = self.skip_rest()?,
                Child::Reference(_) => {}
            }
        }

        let mesh = self.builder.add_mesh(name);
        let mut start = 0;
        for (face, end) in ends.into_iter().enumerate() {
            // A short list's last entry covers the remaining faces.
            let material = materials.get(face).or(materials.last()).copied().flatten();
            self.builder.add_face(mesh, &mut vertices, &corners[start..end], material)?;
            start = end;
        }
        Ok(mesh)
    }

    /// The material of each of the first faces.
    fn material_list(&mut self, faces: usize) -> Result<Vec<Option<u32>>> {
        let count = self.integer()?;
        let mut slots = Vec::new();
        for _ in 0..self.integer()? {
            let slot = self.integer()?;
            if slot >= count.max(1) {
                return Err(self.tokens.blame(out_of_range("material", slot, count as usize)));
            }
            if slots.len() < faces {
                slots.push(slot as usize);
            }
        }
        let mut materials = Vec::new();
        while let Some(child) = self.child(false)? {
            let name = match child {
                Child::Reference(name) => name,
                Child::Object { name, .. } => {
                    let texture = self.skip_rest()?;
                    // A material with no name goes by its texture's.
                    if name.is_empty() { lossy(texture) } else { name }
                }
            };
            materials.push(self.builder.material(&name)?);
        }
        let material = |slot: usize| materials.get(slot).copied().flatten();
        Ok(slots.into_iter().map(material).collect())
    }

    /// The next child, or none at the end of the enclosing object or, at the `top`, of the file.
    fn child(&mut self, top: bool) -> Result<Option<Child>> {
        loop {
            return match self.tokens.next()? {
                // Some exporters close one brace too many.
                Token::Close if top => continue,
                Token::End if top => Ok(None),
                Token::Close => Ok(None),
                Token::Open => Ok(Some(Child::Reference(self.name_before(Token::Close)?))),
                Token::Word(template) if template.first().is_some_and(starts_a_name) => {
                    let template = template.to_ascii_lowercase();
                    let name = self.name_before(Token::Open)?;
                    Ok(Some(Child::Object { template, name }))
                }
                other => Err(self.expected("an object or a closing brace", other)),
            };
        }
    }

    /// A name, which against the specification may hold spaces, and the `brace` after it.
    fn name_before(&mut self, brace: Token) -> Result<String> {
        let mut name = Vec::new();
        loop {
            match (self.tokens.next()?, brace) {
                (Token::Open, Token::Open) | (Token::Close, Token::Close) => break,
                (Token::Word(word) | Token::Quoted(word), _) => {
                    name.extend(word.iter().chain(b" "));
                }
                (other, _) => return Err(self.expected("a name or a brace", other)),
            }
        }
        Ok(lossy(name.trim_ascii_end()))
    }

    /// Skips the rest of an object, and returns the first string in it: in a material, its texture.
    fn skip_rest(&mut self) -> Result<&'a [u8]> {
        let (mut depth, mut first) = (1_usize, None);
        while depth > 0 {
            match self.tokens.next()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Quoted(string) => _ = first.get_or_insert(string),
                Token::End => return Err(self.expected("a closing brace", Token::End)),
                Token::Word(_) | Token::Number(_) => {}
            }
        }
        Ok(first.unwrap_or_default())
    }

    #[inline]
    fn number(&mut self) -> Result<f64> {
        let token = self.tokens.next()?;
        let number = match token {
            Token::Number(number) => Some(number),
            Token::Word(word) => str::from_utf8(word).ok().and_then(|word| word.parse().ok()),
            _ => None,
        };
        number.ok_or_else(|| self.expected("a number", token))
    }

    #[inline]
    fn integer(&mut self) -> Result<u32> {
        let number = self.number()?;
        if f64::from(number as u32) != number {
            return Err(self.expected("a count or an index", Token::Number(number)));
        }
        Ok(number as u32)
    }

    #[cold]
    fn expected(&self, wanted: &str, found: Token) -> Error {
        let found = match found {
            Token::Open => "an opening brace".to_owned(),
            Token::Close => "a closing brace".to_owned(),
            Token::Word(text) | Token::Quoted(text) => quoted(&lossy(text)),
            Token::Number(number) => format!("{number:?}"),
            Token::End => "the end of the file, which is cut short".to_owned(),
        };
        let cause = format!("expected {wanted}, but found {found}");
        self.tokens.blame(Error::invalid(cause))
    }
}

fn starts_a_name(&byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

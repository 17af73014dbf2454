//! Collects the names and the doc comments of a file's structs and enums.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident};

#[derive(Debug, PartialEq)]
pub struct TypeDoc {
    name: String,
    doc: String,
    /// The name, the words of the type and the doc comment of each field or variant.
    members: Vec<(String, String, String)>,
}

impl TypeDoc {
    pub fn to_rust(&self) -> String {
        format!("({:?}, {:?}, &{:?}),\n", self.name, self.doc, self.members)
    }
}

pub fn find(file: &syn::File) -> Vec<TypeDoc> {
    let mut types = Types::default();
    types.visit_file(file);
    types.0
}

#[derive(Default)]
struct Types(Vec<TypeDoc>);

impl Types {
    fn add(
        &mut self,
        name: &Ident,
        attributes: &[Attribute],
        members: Vec<(String, String, String)>,
    ) {
        let (name, doc) = (name.to_string(), doc(attributes));
        self.0.push(TypeDoc { name, doc, members });
    }
}

impl Visit<'_> for Types {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let members = item.fields.iter().filter_map(|field| {
            let mut words = Words::default();
            words.visit_type(&field.ty);
            Some((
                field.ident.as_ref()?.to_string(),
                words.0.join(" "),
                doc(&field.attrs),
            ))
        });
        self.add(&item.ident, &item.attrs, members.collect());
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let member = |it: &syn::Variant| (it.ident.to_string(), String::new(), doc(&it.attrs));
        self.add(
            &item.ident,
            &item.attrs,
            item.variants.iter().map(member).collect(),
        );
    }

    /// A macro may declare both ends of a bundle, as in `bus!(Out => In { /** … */ wire, })`.
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let wires = |input: ParseStream| {
            let wire = |input: ParseStream| {
                let doc = doc(&Attribute::parse_outer(input)?);
                Ok((input.parse::<Ident>()?.to_string(), String::new(), doc))
            };
            input.parse_terminated(wire, syn::Token![,])
        };
        let tokens = Vec::from_iter(item.mac.tokens.clone());
        if let Some((TokenTree::Group(list), head)) = tokens.split_last()
            && list.delimiter() == Delimiter::Brace
            && let Ok(wires) = wires.parse2(list.stream())
        {
            for token in head {
                if let TokenTree::Ident(name) = token {
                    self.add(name, &[], wires.iter().cloned().collect());
                }
            }
        }
        visit::visit_item_macro(self, item);
    }
}

#[derive(Default)]
struct Words(Vec<String>);

impl Visit<'_> for Words {
    fn visit_ident(&mut self, word: &Ident) {
        self.0.push(word.to_string());
    }
}

fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| {
        let pair = attribute.meta.require_name_value().ok()?;
        match &pair.value {
            syn::Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Str(line),
                ..
            }) if pair.path.is_ident("doc") => Some(line.value()),
            _ => None,
        }
    });
    let lines = lines.map(|line| {
        line.strip_prefix(' ')
            .unwrap_or(&line)
            .trim_end()
            .to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn structs_enums_and_bundles_in_macros_keep_their_comments() {
        let source = r#"
            /// Counts "up".
            ///
            /// Slowly.
            struct Counter { /** The count. */ q: [Signal<Out, Bits<4>>; 2], plain: Bit }
            mod inner { enum State { /// At rest.
                Idle } }
            bus!(Sender => Receiver { /** Go. */ go, });"#;
        let found = super::find(&syn::parse_file(source).unwrap());
        let lines: Vec<_> = found
            .iter()
            .map(|it| it.to_rust().trim_end().to_owned())
            .collect();
        let counter = r#"("Counter", "Counts \"up\".\n\nSlowly.", "#.to_owned()
            + r#"&[("q", "Signal Out Bits", "The count."), ("plain", "Bit", "")]),"#;
        let expected = [
            &counter,
            r#"("State", "", &[("Idle", "", "At rest.")]),"#,
            r#"("Sender", "", &[("go", "", "Go.")]),"#,
            r#"("Receiver", "", &[("go", "", "Go.")]),"#,
        ];
        assert_eq!(lines, expected);
    }
}

//! Properties.

use super::{Kind, Parser};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{Expression, Hints, Property};

impl Parser<'_, '_> {
    /// What follows the word `property`.
    pub(super) fn property(&mut self, is_class: bool) -> Box<Property> {
        self.require(Feature::Properties, self.previous.span, "a property");
        let mut property = Box::new(Property {
            name: self.identifier(),
            is_class,
            parameters: if self.eat(Kind::LeftBracket) { self.parameters(Kind::RightBracket) } else { Vec::new() },
            declared_type: self.eat(Kind::Colon).then(|| self.simple_type()),
            index: self.specifier(Kind::Index),
            read: self.eat(Kind::Read).then(|| self.designator()),
            write: self.eat(Kind::Write).then(|| self.designator()),
            stored: (self.eat(Kind::Stored) && !self.at(Kind::Default) && self.at_expression())
                .then(|| self.expression()),
            default_value: self.specifier(Kind::Default),
            implements: Vec::new(),
            is_default: false,
            enumerator: None,
            hints: Hints::default(),
        });
        self.eat(Kind::NoDefault);
        if self.eat(Kind::Implements) {
            property.implements = self.separated(Kind::Comma, Self::type_name);
        }
        self.hints(&mut property.hints);
        self.end_declaration();
        self.property_directives(&mut property);
        property
    }

    fn specifier(&mut self, word: Kind) -> Option<Expression> {
        self.eat(word).then(|| self.expression())
    }

    fn property_directives(&mut self, property: &mut Property) {
        while (self.at_hint() || self.at(Kind::Default) || self.at(Kind::Enumerator))
            && !self.next_is(&[Kind::Colon, Kind::Comma])
        {
            if self.eat(Kind::Default) {
                property.is_default = true;
            } else if self.eat(Kind::Enumerator) {
                property.enumerator = Some(self.identifier());
            } else {
                self.hints(&mut property.hints);
            }
            self.end_declaration();
        }
    }
}

//! The standard routines that the compiler expands itself, because no declaration could describe them.

mod arithmetic;
mod control;
mod files;
mod inquiry;
mod memory;
mod ordinal;
mod sequences;

use syntax::BinaryOperator as Operator;

use super::*;

const ANY: usize = usize::MAX;

struct Row {
    name: &'static str,
    least: usize,
    most: usize,
    /// The most arguments that it takes in ISO 7185, if it is there.
    most_in_iso: Option<usize>,
}

/// Each row is a name, its least and most arguments, and the most in ISO 7185 if that has the routine.
macro_rules! standard_routines {
    ($($name:ident $least:literal $most:tt $(iso $iso:tt)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::pascal::check) enum Standard { $($name),* }

        impl Standard {
            pub const NAMES: &[(&str, Standard)] = &[$((stringify!($name), Standard::$name)),*];
        }

        const ROWS: &[Row] =
            &[$(Row { name: stringify!($name), least: $least, most: $most, most_in_iso: [$(Some($iso),)? None][0] }),*];
    };
}

standard_routines! {
    Write 0 ANY iso ANY, WriteLn 0 ANY iso ANY, WriteStr 2 ANY, Str 2 2,
    Read 0 ANY iso ANY, ReadLn 0 ANY iso ANY, ReadStr 2 ANY, Val 2 3,
    Reset 1 2 iso 1, Rewrite 1 2 iso 1, Eof 0 1 iso 1, Eoln 0 1 iso 1, Get 1 1 iso 1, Put 1 1 iso 1, Page 0 1 iso 1,
    Pack 3 3 iso 3, Unpack 3 3 iso 3,
    New 1 ANY iso ANY, Dispose 1 ANY iso ANY, Initialize 1 2, Finalize 1 2, Addr 1 1, Aligned 1 1, Unaligned 1 1, Assigned 1 1,
    Length 1 1, SetLength 2 ANY, Copy 1 3, Concat 1 ANY, Insert 3 3, Delete 3 3, Slice 2 2,
    High 1 1, Low 1 1, SizeOf 1 1, BitSizeOf 1 1, Default 1 1, TypeInfo 1 1, TypeOf 1 1, GetTypeKind 1 1,
    IsManagedType 1 1,
    Ord 1 1 iso 1, Chr 1 1 iso 1, Succ 1 1 iso 1, Pred 1 1 iso 1, Inc 1 2, Dec 1 2, Include 2 2, Exclude 2 2,
    Abs 1 1 iso 1, Sqr 1 1 iso 1, Sqrt 1 1 iso 1, Trunc 1 1 iso 1, Round 1 1 iso 1, Odd 1 1 iso 1,
    Lo 1 1, Hi 1 1, Swap 1 1,
    Assert 1 2, Exit 0 1, Fail 0 0, Break 0 0, Continue 0 0,
}

impl Standard {
    pub(super) fn named(name: &str) -> Option<Standard> {
        Standard::NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, standard)| *standard)
    }

    pub(super) fn is_function_without_arguments(self) -> bool {
        matches!(self, Standard::Eof | Standard::Eoln)
    }

    fn name(self) -> &'static str {
        ROWS[self as usize].name
    }
}

/// The arguments of a call whose count was checked.
struct Arguments {
    rest: std::vec::IntoIter<Operand>,
    span: Span,
}

impl Arguments {
    fn next(&mut self) -> Operand {
        self.rest.next().expect("the count was checked")
    }

    fn optional(&mut self) -> Option<Operand> {
        self.rest.next()
    }
}

impl Checker<'_> {
    pub(super) fn written_standard_call(
        &mut self,
        standard: Standard,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Expression {
        if let (Standard::New | Standard::Dispose, [pointer, rest @ ..]) = (standard, arguments) {
            let pointer = self.operand(pointer);
            return self.new_or_dispose(standard, pointer, rest, span);
        }
        // These two only look at their argument's type, so it may be a field without an instance.
        let is_inquiry = matches!(standard, Standard::SizeOf | Standard::BitSizeOf);
        let was_static = self.flow.is_static;
        self.flow.is_static |= is_inquiry;
        let arguments = self.operands(arguments);
        self.flow.is_static = was_static;
        self.call_standard(standard, arguments, span)
    }

    pub(super) fn call_standard(&mut self, standard: Standard, arguments: Vec<Operand>, span: Span) -> Expression {
        let row = &ROWS[standard as usize];
        if !(row.least..=row.most).contains(&arguments.len()) {
            return self.report_argument_count(row.name, row.least..=row.most, arguments.len(), span);
        }
        match row.most_in_iso {
            None => self.extension(span, &format!("`{}`", row.name)),
            Some(most) if arguments.len() > most => {
                self.extension(span, &format!("a second argument of `{}`", row.name))
            }
            Some(_) => {}
        }
        if arguments.iter().any(Operand::is_error) {
            return Expression::error(span);
        }
        self.expand(standard, Arguments { rest: arguments.into_iter(), span }).at(span)
    }

    fn expand(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        use Standard::*;
        let span = arguments.span;
        match standard {
            Write | WriteLn | Read | ReadLn => self.transfer(standard, arguments),
            WriteStr | Str => self.write_string(standard, arguments),
            ReadStr => self.read_string(arguments),
            Val => self.val(arguments),
            Reset | Rewrite | Eof | Eoln | Get | Put | Page => self.file_operation(standard, arguments),
            Pack | Unpack => self.pack(standard, arguments),
            New | Dispose => self.new_or_dispose(standard, arguments.next(), &[], span),
            Initialize | Finalize => self.initialize_or_finalize(standard, arguments),
            Addr => {
                let address = self.address(arguments.next(), span);
                self.coerce(address, TypeId::POINTER)
            }
            // Every target reaches any address.
            Aligned | Unaligned => self.uncalled_value(arguments.next()),
            Assigned => self.assigned(arguments.next()),
            Length => self.length(arguments.next()),
            SetLength => self.set_length(arguments),
            Copy => self.copy(arguments),
            Concat => self.concat(arguments),
            Insert => self.insert(arguments),
            Delete => self.delete(arguments),
            Slice => self.leading_slice(arguments),
            High | Low => self.bound(standard, arguments.next()),
            SizeOf | BitSizeOf => self.size_of(standard, arguments.next()),
            Default | TypeInfo | GetTypeKind | IsManagedType => self.type_inquiry(standard, arguments.next()),
            TypeOf => self.method_table(arguments.next()),
            Ord | Chr | Succ | Pred | Odd | Lo | Hi | Swap => {
                let value = self.value(arguments.next());
                self.ordinal_function(standard, value)
            }
            Inc | Dec => self.increment(standard, arguments),
            Include | Exclude => self.change_member(standard, arguments),
            Abs | Sqr | Sqrt | Trunc | Round => {
                let value = self.value(arguments.next());
                self.arithmetic_function(standard, value)
            }
            Assert => self.assert(arguments),
            Exit => self.exit(arguments.optional(), span),
            Fail => self.fail(span),
            Break | Continue => self.leave_loop(standard, span),
        }
    }

    /// An argument that counts or indexes.
    fn count(&mut self, operand: Operand) -> Expression {
        self.coerce(operand, TypeId::INT64)
    }
}

//! The primitives that `csp` calls: the machine's side of the library's `os/interface.inc`.

macro_rules! primitives {
    ($($variant:ident $name:literal ($($parameter:ident)*) $results:literal $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Primitive {
            $(#[doc = $meaning] $variant,)*
        }

        impl Primitive {
            pub const ALL: &[Primitive] = &[$(Primitive::$variant),*];
        }

        static SIGNATURES: &[Signature] = &[$(Signature {
            name: $name,
            parameters: &[$(stringify!($parameter)),*],
            results: $results,
            meaning: $meaning,
        }),*];
    };
}

pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub results: usize,
    pub meaning: &'static str,
}

primitives! {
    Exit "exit" (status) 0 "Ends the program.";
    WriteInteger "wri" (a) 0 "Writes a in decimal to standard output.";
    WriteReal "wrr" (x) 0 "Writes the shortest decimal that reads back as x.";
    WriteCharacter "wrc" (a) 0 "Writes the byte a.";
    ReadInteger "rdi" () 1 "Reads a decimal integer from standard input; 0 if there is none.";
    ReadCharacter "rdc" () 1 "Reads a byte; -1 at the end.";
    Allocate "allocate" (size) 1 "Zeroed memory from the heap, or 0.";
    Free "free" (address size) 0 "Takes back a result of `allocate`.";
    Open "open" (path flags) 1 "Opens a file and gives its handle. Handles 0, 1 and 2 are the standard streams.";
    OpenTemporary "open_temporary" () 1 "Opens a file that has no name.";
    Close "close" (handle) 1 "Closes a file or a listing.";
    Read "read" (handle buffer count) 1 "Reads up to count bytes and gives their number.";
    Write "write" (handle buffer count) 1 "Writes count bytes.";
    Seek "seek" (handle offset origin) 1 "Moves in a file and gives the new position.";
    Truncate "truncate" (handle size) 1 "Sets the size of a file.";
    Status "status" (path status) 1 "Stores the size, time and kind of a file.";
    Delete "delete" (path) 1 "Deletes a file.";
    Rename "rename" (old new) 1 "Renames a file.";
    CreateFolder "create_folder" (path) 1 "Creates a folder.";
    RemoveFolder "remove_folder" (path) 1 "Removes an empty folder.";
    ChangeFolder "change_folder" (path) 1 "Sets the current folder.";
    CurrentFolder "current_folder" (buffer capacity) 1 "Stores the path of the current folder and gives its length.";
    OpenListing "open_listing" (path) 1 "Opens the list of names in a folder.";
    ReadListing "read_listing" (handle buffer capacity) 1 "Stores the next name and gives its length.";
    Argument "argument" (index buffer capacity) 1 "Stores an argument of the program and gives its length.";
    Environment "environment" (index buffer capacity) 1 "Stores a variable of the environment and gives its length.";
    Time "time" () 1 "Nanoseconds since 1970 began.";
    Ticks "ticks" () 1 "Nanoseconds on a clock that is never set.";
    LocalTimeOffset "local_time_offset" (time) 1 "Seconds from UTC to the local time.";
    Sleep "sleep" (nanoseconds) 0 "Waits.";
    IsTerminal "is_terminal" (handle) 1 "Whether the handle is a terminal.";
    TerminalSize "terminal_size" (columns rows) 1 "Stores the size of the terminal, if there is one.";
    SetRawTerminal "set_raw_terminal" (raw) 0 "Sets whether keys arrive at once and without echo.";
    InputReady "input_ready" (milliseconds) 1 "Whether standard input has something to read within that time.";
    IsWatched "is_watched" () 1 "Whether the run is traced or its steps are limited, so that output should not be held back.";
    Backtrace "backtrace" (sites capacity skip) 1 "Stores the sites of the active calls and gives their number.";
    DescribeSite "describe_site" (site depth routine file line) 1 "Stores where a site is in the source.";
}

impl Primitive {
    pub fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }

    pub fn named(name: &str) -> Option<Primitive> {
        Primitive::ALL.iter().copied().find(|primitive| primitive.signature().name == name)
    }
}

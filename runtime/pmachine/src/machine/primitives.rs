//! The primitives: moves their arguments and results between the store and the host's system.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use super::system::{self, Denied, OsResult};
use super::watch::Tracer;
use super::{End, Machine, Site};
use crate::engine::Engine;
use crate::pcode::{Fault, Primitive};
use crate::translate::Slot;

/// Every host refuses a path of this many bytes, so the rest of one need not be read.
const LONGEST_PATH: usize = 1 << 17;

/// Why a primitive gives no ordinary result.
enum Trouble {
    /// The program gets the error's number, negated.
    System(Denied),
    BadAddress(i64),
    End(End),
}

impl From<Denied> for Trouble {
    fn from(denied: Denied) -> Trouble {
        Trouble::System(denied)
    }
}

impl Machine<'_> {
    pub(super) fn call_primitive(&mut self, site: Site, primitive: Primitive) -> Result<(), End> {
        self.tracer.iter_mut().for_each(Tracer::flush);
        let arguments = std::array::from_fn(|index| self.slot(site, Slot::Outgoing(index as u32)));
        let result = match self.primitive(primitive, arguments) {
            Ok(result) => result,
            Err(Trouble::System(denied)) if denied.cause == ErrorKind::BrokenPipe => {
                return Err(End::broken_pipe());
            }
            Err(Trouble::System(denied)) => -denied.number,
            Err(Trouble::BadAddress(address)) => return self.fault(site, Fault::BadAddress as i64, [address, 0, 0]),
            Err(Trouble::End(end)) => return Err(end),
        };
        self.engine.resume(result);
        Ok(())
    }

    fn primitive(&mut self, primitive: Primitive, arguments @ [a, b, c, ..]: [i64; 5]) -> Result<i64, Trouble> {
        let Machine { engine, system, heap, .. } = self;
        // Waiting takes no steps, so it would let a program outlast their limit.
        let may_wait = self.limits.max_steps.is_none();
        let done = |result: OsResult<()>| result.map(|()| 0);
        Ok(match primitive {
            Primitive::Exit => return Err(Trouble::End(End::exit(a as i32))),
            Primitive::WriteInteger => system.write(1, a.to_string().as_bytes())?,
            Primitive::WriteReal => system.write(1, format!("{:?}", f64::from_bits(a as u64)).as_bytes())?,
            Primitive::WriteCharacter => system.write(1, &[a as u8])?,
            Primitive::ReadInteger => system.read_integer(),
            Primitive::ReadCharacter => system.read_byte().map_or(-1, i64::from),
            Primitive::Allocate => heap.allocate(engine, a as u64).unwrap_or(0) as i64,
            Primitive::Free => heap.free(a as u64).then_some(0).ok_or(Trouble::BadAddress(a))?,
            Primitive::Open => system.open(&path(engine, a)?, b)?,
            Primitive::OpenTemporary => system.open_temporary()?,
            Primitive::Close => done(system.close(a))?,
            Primitive::Read => {
                let count = system.read(a, bytes(engine, b, c)?)?;
                engine.charge_bytes(count as u64);
                count
            }
            Primitive::Write => {
                engine.charge_bytes(c.max(0) as u64);
                system.write(a, bytes(engine, b, c)?)?
            }
            Primitive::Seek => system.seek(a, b, c)?,
            Primitive::Truncate => done(system.truncate(a, b))?,
            Primitive::Status => {
                let status = system.status(&path(engine, a)?)?;
                put(engine, b, &status)?
            }
            Primitive::Delete => done(system.delete(&path(engine, a)?))?,
            Primitive::Rename => done(system.rename(&path(engine, a)?, &path(engine, b)?))?,
            Primitive::CreateFolder => done(system.on_folder(&path(engine, a)?, |path| std::fs::create_dir(path)))?,
            Primitive::RemoveFolder => done(system.on_folder(&path(engine, a)?, |path| std::fs::remove_dir(path)))?,
            Primitive::ChangeFolder => {
                done(system.on_folder(&path(engine, a)?, |path| std::env::set_current_dir(path)))?
            }
            Primitive::CurrentFolder => put_text(engine, a, b, &system.current_folder()?)?,
            Primitive::OpenListing => system.open_listing(&path(engine, a)?)?,
            Primitive::ReadListing => put_text(engine, b, c, &system.read_listing(a)?)?,
            Primitive::Argument => system.argument(a.max(0)).map_or(Ok(-1), |text| put_text(engine, b, c, text))?,
            Primitive::Environment => system.variable(a).map_or(Ok(-1), |text| put_text(engine, b, c, &text))?,
            Primitive::Time => system::nanoseconds_since_1970(std::time::SystemTime::now()),
            Primitive::Ticks => system.ticks(),
            Primitive::LocalTimeOffset => system::host::local_time_offset(a.div_euclid(1_000_000_000)),
            Primitive::Sleep => {
                if may_wait {
                    std::thread::sleep(Duration::from_nanos(a.max(0) as u64));
                }
                0
            }
            Primitive::IsTerminal => system.is_terminal(a).into(),
            Primitive::TerminalSize => match system.terminal_size() {
                Some((columns, rows)) => {
                    put(engine, a, &columns.to_le_bytes()).and(put(engine, b, &rows.to_le_bytes())).map(|_| 1)?
                }
                None => 0,
            },
            Primitive::SetRawTerminal => {
                system.set_raw_terminal(a != 0);
                0
            }
            Primitive::InputReady => system.is_input_ready(if may_wait { a } else { 0 }).into(),
            Primitive::IsWatched => (self.limits.max_steps.is_some() || self.tracer.is_some()).into(),
            Primitive::Backtrace => self.backtrace(a, b, c)?,
            Primitive::DescribeSite => self.describe_site(arguments)?,
        })
    }

    fn backtrace(&mut self, address: i64, capacity: i64, skip: i64) -> Result<i64, Trouble> {
        let callers = self.engine.active().skip(1).skip(skip.max(0) as usize).take(capacity.max(0) as usize);
        let sites: Vec<_> = callers.map(|activation| (activation.cell as u64).to_le_bytes()).collect();
        self.engine.charge_bytes((sites.len() as u64).saturating_add(skip.max(0) as u64).saturating_mul(8));
        put(&mut self.engine, address, sites.as_flattened())?;
        Ok(sites.len() as i64)
    }

    fn describe_site(&mut self, [site, depth, routine, file, line]: [i64; 5]) -> Result<i64, Trouble> {
        let Some((source, number)) = self.frames_at(site as usize).nth(depth as usize) else { return Ok(0) };
        let (routine_name, file_name) = (short_string(&source.routine), short_string(&source.file));
        put(&mut self.engine, routine, &routine_name)?;
        put(&mut self.engine, file, &file_name)?;
        put(&mut self.engine, line, &i64::from(number).to_le_bytes())?;
        Ok(1)
    }
}

fn bytes(engine: &mut Engine, address: i64, count: i64) -> Result<&mut [u8], Trouble> {
    engine.bytes_from(address as u64).get_mut(..count.max(0) as usize).ok_or(Trouble::BadAddress(address))
}

fn put(engine: &mut Engine, address: i64, contents: &[u8]) -> Result<i64, Trouble> {
    bytes(engine, address, contents.len() as i64)?.copy_from_slice(contents);
    Ok(0)
}

/// Stores as much as fits, and gives the whole length.
fn put_text(engine: &mut Engine, address: i64, capacity: i64, text: &[u8]) -> Result<i64, Trouble> {
    put(engine, address, &text[..text.len().min(capacity.max(0) as usize)])?;
    Ok(text.len() as i64)
}

fn path(engine: &mut Engine, address: i64) -> Result<PathBuf, Trouble> {
    let rest = engine.bytes_from(address as u64);
    let length = memchr::memchr(0, &rest[..rest.len().min(LONGEST_PATH)]);
    let length = length.or((rest.len() > LONGEST_PATH).then_some(LONGEST_PATH)).ok_or(Trouble::BadAddress(address))?;
    Ok(system::host::path(&rest[..length]))
}

fn short_string(text: &str) -> Vec<u8> {
    let length = text.len().min(255);
    [&[length as u8], &text.as_bytes()[..length]].concat()
}

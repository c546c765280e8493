//! The messages between a runner and its launcher. Each is one packet.
//!
//! An order to run carries stdin, stdout and stderr, and fields that each end in NUL and begin
//! with a letter that says what they are. A report is four numbers.

use std::ffi::{CStr, OsStr, OsString};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

use super::spawn::Recipe;
use crate::Program;
use crate::system::unix::Ceilings;
use crate::system::{Exit, Launch, Status, Trouble};

pub const ORDER_BYTES: usize = 1 << 17;
const STREAMS_BYTES: usize = rustix::cmsg_space!(ScmRights(3));

const CEILING: u8 = b'c';
const PROGRAM: u8 = b'p';
const ARGUMENT: u8 = b'a';
const VARIABLE: u8 = b'v';
const FOLDER: u8 = b'f';
const ONLY_GIVEN_VARIABLES: u8 = b'o';

const EXITED: i64 = 0;
const CRASHED: i64 = 1;
const NOT_STARTED: i64 = 2;

pub enum Order<'a> {
    Run(Recipe<'a>),
    Stop,
    Leave,
}

pub fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
    let (family, kind) = (AddressFamily::UNIX, SocketType::SEQPACKET);
    Ok(net::socketpair(family, kind, SocketFlags::CLOEXEC, None)?)
}

/// The launcher's first message is its process's number.
pub fn send_greeting(socket: BorrowedFd) -> io::Result<()> {
    send(socket, &std::process::id().to_ne_bytes())
}

pub fn receive_greeting(socket: &OwnedFd) -> io::Result<u32> {
    let mut pid = [0; 4];
    receive(socket, &mut pid)?;
    Ok(u32::from_ne_bytes(pid))
}

pub fn send_order(socket: &OwnedFd, launch: &Launch, stderr: BorrowedFd) -> Result<(), Trouble> {
    let Program {
        path, args, env, ..
    } = launch.program;
    let ceilings = Ceilings::from(launch);
    let numbers = [
        ceilings.stack,
        ceilings.cpu_seconds,
        ceilings.file_bytes,
        ceilings.data_bytes,
        ceilings.forbids_threads.into(),
    ];
    let numbers = numbers.map(|number| number.to_string());
    let mut fields = Vec::from_iter(numbers.iter().map(|number| (CEILING, OsStr::new(number))));
    fields.push((PROGRAM, path.as_os_str()));
    fields.extend(args.iter().map(|arg| (ARGUMENT, &**arg)));
    let assign = |(name, value): &(OsString, OsString)| [&**name, value].join(OsStr::new("="));
    let variables: Vec<_> = env.iter().map(assign).collect();
    fields.extend(variables.iter().map(|variable| (VARIABLE, &**variable)));
    if !launch.program.inherits_env() {
        fields.push((ONLY_GIVEN_VARIABLES, OsStr::new("")));
    }
    let folder = launch.folder.or(launch.program.folder.as_deref());
    fields.extend(folder.map(|folder| (FOLDER, folder.as_os_str())));
    let mut packet = Vec::new();
    for (kind, text) in fields {
        packet.push(kind);
        packet.extend(text.as_bytes());
        packet.push(0);
        if text.as_bytes().contains(&0) || packet.len() > ORDER_BYTES {
            let cause = "its arguments hold a NUL byte, or more than 128 KiB";
            return Err(Trouble::Start(io::Error::other(cause)));
        }
    }
    let streams = [launch.stdin.as_fd(), launch.stdout.as_fd(), stderr];
    let mut space = [MaybeUninit::uninit(); STREAMS_BYTES];
    let mut enclosed = SendAncillaryBuffer::new(&mut space);
    enclosed.push(SendAncillaryMessage::ScmRights(&streams));
    let packet = [IoSlice::new(&packet)];
    retry_on_intr(|| net::sendmsg(socket, &packet, &mut enclosed, SendFlags::NOSIGNAL))
        .map_err(io::Error::from)?;
    Ok(())
}

pub fn send_stop(socket: &OwnedFd) -> io::Result<()> {
    send(socket.as_fd(), &[0])
}

pub fn receive_order<'a>(socket: BorrowedFd, buffer: &'a mut [u8]) -> io::Result<Order<'a>> {
    let mut space = [MaybeUninit::uninit(); STREAMS_BYTES];
    let mut enclosed = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    let received = retry_on_intr(|| {
        net::recvmsg(socket, &mut [IoSliceMut::new(buffer)], &mut enclosed, flags)
    })?;
    let Some(RecvAncillaryMessage::ScmRights(streams)) = enclosed.drain().next() else {
        return Ok(if received.bytes == 0 {
            Order::Leave
        } else {
            Order::Stop
        });
    };
    let streams: [OwnedFd; 3] = Vec::from_iter(streams).try_into().map_err(|_| garbled())?;
    read_order(&buffer[..received.bytes], streams).ok_or_else(garbled)
}

fn read_order(packet: &[u8], streams: [OwnedFd; 3]) -> Option<Order<'_>> {
    let mut fields = packet
        .split_inclusive(|&byte| byte == 0)
        .filter_map(|field| {
            let (&kind, text) = field.split_first()?;
            Some((kind, CStr::from_bytes_with_nul(text).ok()?))
        });
    let mut number = || fields.next()?.1.to_str().ok()?.parse().ok();
    let mut recipe = Recipe {
        ceilings: Ceilings {
            stack: number()?,
            cpu_seconds: number()?,
            file_bytes: number()?,
            data_bytes: number()?,
            forbids_threads: number()? != 0,
        },
        program: fields.next()?.1,
        arguments: Vec::new(),
        variables: Vec::new(),
        inherits_variables: true,
        folder: None,
        streams,
    };
    for (kind, text) in fields {
        match kind {
            ARGUMENT => recipe.arguments.push(text),
            VARIABLE => recipe.variables.push(text),
            FOLDER => recipe.folder = Some(text),
            ONLY_GIVEN_VARIABLES => recipe.inherits_variables = false,
            _ => return None,
        }
    }
    Some(Order::Run(recipe))
}

pub fn send_report(socket: BorrowedFd, exit: io::Result<Exit>) -> io::Result<()> {
    let numbers = match exit {
        Ok(Exit { status, cpu, peak }) => {
            let (kind, code) = match status {
                Status::Exited(code) => (EXITED, code),
                Status::Crashed(signal) => (CRASHED, signal),
            };
            [kind, code.into(), cpu.as_micros() as i64, peak as i64]
        }
        Err(error) => [
            NOT_STARTED,
            error.raw_os_error().unwrap_or(libc::EINVAL).into(),
            0,
            0,
        ],
    };
    send(socket, numbers.map(i64::to_ne_bytes).as_flattened())
}

pub fn receive_report(socket: &OwnedFd) -> Result<Exit, Trouble> {
    let mut numbers = [[0; 8]; 4];
    receive(socket, numbers.as_flattened_mut())?;
    let [kind, code, micros, peak] = numbers.map(i64::from_ne_bytes);
    Ok(Exit {
        status: match kind {
            EXITED => Status::Exited(code as i32),
            CRASHED => Status::Crashed(code as i32),
            _ => return Err(Trouble::Start(io::Error::from_raw_os_error(code as i32))),
        },
        cpu: Duration::from_micros(micros as u64),
        peak: peak as u64,
    })
}

fn receive(socket: &OwnedFd, packet: &mut [u8]) -> io::Result<()> {
    if retry_on_intr(|| rustix::io::read(socket, &mut *packet)) != Ok(packet.len()) {
        return Err(io::Error::other("the process that launches it is gone"));
    }
    Ok(())
}

fn send(socket: BorrowedFd, packet: &[u8]) -> io::Result<()> {
    retry_on_intr(|| net::send(socket, packet, SendFlags::NOSIGNAL))?;
    Ok(())
}

fn garbled() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

//! Rules about a file as a whole, whatever its kind.

crate::rules! {
    /// The file is not UTF-8 text.
    ///
    /// Upstream's Python tools read UTF-8 and stop at anything else. Windows PowerShell's `>`
    /// writes UTF-16, and older editors write Latin-1. Save the file as UTF-8.
    BAD_ENCODING: Error "bad-encoding", bad: "", good: "";

    /// The input is past one of gfxspec's limits.
    ///
    /// A document may have 64 MiB, 128 levels of nesting, and 20 million nodes or 256 MiB of text
    /// once aliases are expanded. A number or a count may have 128 bits. Real files stay far below all of these.
    LIMIT_EXCEEDED: Error "limit-exceeded",
    bad: "jobs: [{kernel_trace: true, pid: 0xffffffffffffffffffffffffffffffffff}]\n",
    good: "jobs: [{kernel_trace: true, pid: 0xffff}]\n";
}

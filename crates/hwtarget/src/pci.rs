//! PCI ids, as `lspci -n` and amd-smi print them.

use crate::Processor;
use crate::table::TABLE;

/// The four digits of the device, if `name` is `1002:74a1` or `0x74a1`. AMD's vendor id is 1002.
pub(crate) fn device_id(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    // lspci prints `Device 74a1` for one that is newer than its own table.
    let id = ["1002:", "0x", "device "].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    if id.len() == 4 && id.chars().all(|digit| digit.is_ascii_hexdigit()) {
        return Some(id.to_owned());
    }
    None
}

/// The same, of a name that ends in `[1002:74a1]`, as under `lspci -nn`.
pub(crate) fn appended_device_id(name: &str) -> Option<String> {
    let (_, last) = name.strip_suffix(']')?.rsplit_once('[')?;
    device_id(last)
}

pub(crate) fn processor(device_id: &str) -> Option<Processor> {
    let row = TABLE.pci.iter().find(|row| row.ids.contains(&device_id))?;
    Processor::named(row.processor)
}

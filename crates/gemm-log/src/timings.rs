//! How fast the installed library is, from what `hipblaslt-bench` prints.

use std::io::{self, Read};

use super::fields::{Field, Fields};
use super::gemm::Gemm;

const FIGURE: &str = "hipblaslt-Gflops";

/// The columns that tell the GEMM. The others, such as its bias, are not used.
const COLUMNS: [(&str, Field); 14] = [
    ("transA", Field::TransposeA),
    ("transB", Field::TransposeB),
    ("grouped_gemm", Field::GroupedGemm),
    ("batch_count", Field::Batch),
    ("m", Field::M),
    ("n", Field::N),
    ("k", Field::K),
    ("a_type", Field::AType),
    ("b_type", Field::BType),
    ("c_type", Field::CType),
    ("d_type", Field::DType),
    ("compute_type", Field::ComputeType),
    ("compute_input_typeA", Field::ComputeInputTypeA),
    ("compute_input_typeB", Field::ComputeInputTypeB),
];

/// One kernel of the installed library, timed at one GEMM.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// Its size, transposes and types alone.
    pub gemm: Gemm,
    /// Its speed.
    pub gflops: f64,
    /// The solution's name, which `--print_kernel_info` prints.
    pub name: Option<String>,
}

/// Reads the output of `hipblaslt-bench`. Other lines, and grouped GEMMs, are passed over.
pub fn read_timings(output: impl Read) -> io::Result<Vec<Timing>> {
    let mut timings: Vec<Timing> = Vec::new();
    // The names whose values are still to come.
    let mut names: Vec<String> = Vec::new();
    let mut is_last_open = false;
    gfxspec_lines::for_each_line(output, |_, line| {
        if line.contains(FIGURE) {
            names = without_rank(line).split(',').map(|name| name.trim().to_owned()).collect();
            is_last_open = false;
        } else if let Some((_, name)) = line.split_once("--Solution name:") {
            if is_last_open && let Some(last) = timings.last_mut() {
                last.name = Some(name.trim().to_owned());
            }
            is_last_open = false;
        } else if let Some(timing) = timing(&names, line) {
            timings.push(timing);
            is_last_open = true;
        }
    })?;
    Ok(timings)
}

/// `[0]:` is the solution's rank among those that were asked for.
fn without_rank(line: &str) -> &str {
    line.split_once("]:").map_or(line, |(_, rest)| rest)
}

fn timing(names: &[String], line: &str) -> Option<Timing> {
    let values: Vec<&str> = line.split(',').map(str::trim).collect();
    if values.len() != names.len() {
        return None;
    }
    let mut fields = Fields::default();
    fields.set(Field::Function, "matmul");
    let mut figure = None;
    for (name, value) in names.iter().zip(values) {
        if name == FIGURE {
            figure = value.parse::<f64>().ok();
        } else if let Some((_, field)) = COLUMNS.iter().find(|(column, _)| column == name) {
            fields.set(*field, value);
        }
    }
    let gflops = figure.filter(|figure| figure.is_finite() && *figure > 0.0)?;
    Some(Timing { gemm: fields.call().ok()?.gemm, gflops, name: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: &str = "transA,transB,grouped_gemm,batch_count,m,n,k,lda,a_type,b_type,c_type,\
        d_type,compute_type,bias_vector,hipblaslt-Gflops,us";
    const TYPES: &str = "f16_r,f16_r,f16_r,f16_r,f32_r";

    fn read(text: &str) -> Vec<(Vec<i64>, f64, Option<String>)> {
        let timings = read_timings(text.as_bytes()).unwrap();
        timings.into_iter().map(|one| (one.gemm.size().to_vec(), one.gflops, one.name)).collect()
    }

    #[test]
    fn a_figure_takes_the_name_that_follows_it() {
        let text = format!(
            "Is supported 1\r\n[0]:{NAMES}\r\n    T,N,0,2,64,32,16,99,{TYPES},1,1.5e+03,7\r\n\
             --Solution index: 7\r\n    --Solution name:  Fast\r\n{NAMES}\nN,N,0,1,8,8,8,8,{TYPES},0,9,1"
        );
        let expected =
            [(vec![64, 32, 2, 16], 1500.0, Some("Fast".to_owned())), (vec![8, 8, 1, 8], 9.0, None)];
        assert_eq!(read(&text), expected);
    }

    #[test]
    fn a_grouped_gemm_gives_neither_its_figure_nor_its_name() {
        let text = format!(
            "{NAMES}\nN,N,0,1,8,8,8,8,{TYPES},0,9,1\n\
             {NAMES}\nN,N,1,1,8,8,8,8,{TYPES},0,50,1\n--Solution name: Grouped\n"
        );
        assert_eq!(read(&text), [(vec![8, 8, 1, 8], 9.0, None)]);
    }

    #[test]
    fn a_line_that_is_cut_off_or_has_no_speed_is_no_figure() {
        for end in ["0,9", "0,inf,0", "0,0,0", "0,nan,1"] {
            assert_eq!(read(&format!("{NAMES}\nN,N,0,1,8,8,8,8,{TYPES},{end}\n")), []);
        }
    }
}

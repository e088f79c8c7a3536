//! Winners against the stock library, and their picture.

use tensile_tune::picture;
use tensile_tune::stock::Stock;

use crate::{read_results, results_text};

const HALVES: &str = "T,N,f16_r,f16_r,f16_r";

/// Each of `benched` is the transposes, the types of A, B and C, and then a figure.
fn stock(benched: &[&str]) -> Stock {
    let mut text =
        "m,n,k,compute_type,transA,transB,a_type,b_type,c_type,hipblaslt-Gflops".to_owned();
    for line in benched {
        text += &format!("\n8,8,8,f32_r,{line}");
    }
    let mut stock = Stock::default();
    assert_eq!(stock.read(text.as_bytes()).expect("text"), benched.len());
    stock
}

/// That of a winner with 1,000 GFLOP/s.
fn gain(problem_type: &str, benched: &[&str]) -> Option<f64> {
    let (_folder, results) =
        read_results(&results_text(problem_type, &["A: 0"], &["8, 8, 1, 8: 1000"]));
    stock(benched).gains(&results)[0].gain
}

#[test]
fn the_greatest_figure_counts_to_one_decimal() {
    let benched = [format!("{HALVES},900"), format!("{HALVES},970"), format!("{HALVES},800")];
    let benched: Vec<&str> = benched.iter().map(String::as_str).collect();
    assert_eq!(gain("Cijk_Alik_Bljk_HHS_BH_Bias_HAS_UserArgs", &benched), Some(3.1));
}

#[test]
fn a_figure_is_for_its_own_transposes_and_types() {
    let name = "Cijk_Alik_Bljk_HHS_BH_UserArgs";
    for other in
        ["N,N,f16_r,f16_r,f16_r,5", "T,N,bf16_r,bf16_r,bf16_r,5", "T,N,f16_r,f16_r,f32_r,5"]
    {
        assert_eq!(gain(name, &[other]), None);
    }
    assert_eq!(gain("Cijk_Alik_Bljk_HHS_BHX", &[&format!("{HALVES},5")]), None);
}

#[test]
fn the_small_floats_of_gfx942_match_in_either_spelling() {
    for name in ["Cijk_Alik_Bljk_F8HS_BH_SAB", "Cijk_Alik_Bljk_F8NHS_BH_SAB"] {
        assert_eq!(gain(name, &["T,N,f8_fnuz_r,f8_fnuz_r,f16_r,500"]), Some(100.0), "{name}");
    }
}

#[test]
fn a_figure_for_one_compute_unit_has_no_gain() {
    let text = results_text("Cijk_Alik_Bljk_HHS_BH", &["A: 0"], &["8, 8, 1, 8: 10"]);
    let (_folder, results) = read_results(&text.replace("GFlops", "GFlopsPerCU"));
    let gain = &stock(&[&format!("{HALVES},900")]).gains(&results)[0];
    assert_eq!((gain.stock, gain.gain), (Some(900.0), None));
}

#[test]
fn names_and_values_stay_text_in_the_picture() {
    let solutions = ["KernelLanguage: '<script>', A: 0", "KernelLanguage: b, A: 0"];
    let text = results_text("Cijk_Alik_Bljk_HHS_BH", &solutions, &["8, 8, 1, 8: 1100, 550"]);
    let (_folder, results) = read_results(&text.replace("k0", "x\"><script>"));
    let gains = stock(&[&format!("{HALVES},1000")]).gains(&results);
    let page = picture::to_html(&results, &gains, Some(&results.shares().unwrap()));
    assert!(!page.contains("<script"));
    insta::assert_snapshot!(page.split("</style>\n").nth(1).unwrap());
}

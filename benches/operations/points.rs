//! Tables 4 and 5 of Cuiman Márquez et al.: additions and doublings in each system of coordinates, 100 to a region.

use super::Runner;
use twinlane::internals::points::{Steps, System};

const COUNT: u32 = 100;

/// The chains that are wanted on a curve `runtimeN`: each one's name, its steps, and the multiple that it gives.
pub fn wanted(runner: &dyn Runner, group: &str, curve_name: &str) -> Vec<(String, Steps, u128)> {
    let systems = [("affine", System::Affine), ("standard", System::Standard), ("jacobian", System::Jacobian)];
    let operations = [("add", true, u128::from(COUNT) + 2), ("double", false, 1 << COUNT)];
    let chains = systems.into_iter().flat_map(|(system_name, system)| {
        operations.map(|(operation, adds, factor)| {
            let name = format!(
                "study/{group}-{system_name}-{operation}-x{COUNT}/{}",
                curve_name.trim_start_matches("runtime")
            );
            (name, Steps { system, adds, count: COUNT }, factor)
        })
    });
    chains.filter(|(name, ..)| runner.wants(name)).collect()
}

<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='a_snarkplug_cache_acquire' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_acquire_circuit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_prove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_release' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_release_circuit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_cache_trim' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_calculate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_calculate_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_calldata_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_compile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_fits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_circuit_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_compile_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_contribute_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_contribution' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_engine_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_engine_health' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_engine_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_engine_trim' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_engine_wipe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_export_solidity_calldata' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_export_solidity_verifier' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_export_verification_key' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_file_identify' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_fullprove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_groth16_setup' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_health' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_input_fault' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_job_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_job_result' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_job_result_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_inspect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_verifier' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_key_warm' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_optimize_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_proof' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_proof_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_prove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_prove_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_contribute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_new_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_prepare' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_truncate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_truncate_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_verify' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_ptau_verify_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_cancel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_drain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_open' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_options' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_queue_submit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_r1cs_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_r1cs_inspect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_setup_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_source' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_status_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_text_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_times' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_transcript' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_transcript_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_transcript_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verifier_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verifier_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verifier_has_contribution' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verifier_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verify' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verify_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verify_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verify_json_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_verify_points' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_witness' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_witness_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_witness_check_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_witness_fits' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_witness_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_zkey_contribute' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_zkey_optimize' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_zkey_verify' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_snarkplug_zkey_verify_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_base_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_bases_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_cancel_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_combine_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_derivative_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_derivative_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_elementwise_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_estimate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_estimate_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_estimate_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_factor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_fft_job' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_gather_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_get_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_group_fft_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_init_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_matrix_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_msm_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_msm_job' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_msm_term' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_ntt_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_points_check_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_points_multiply_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_points_product_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_points_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_points_term' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_poly_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_polymul_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_precompile_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_precompile_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_probe_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_profile_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_quotient_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_read_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_rotated_term' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_stage' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_vector_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_word_multiply_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_word_ntt_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_word_plan_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_word_plan_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_word_transform_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_splug_write_args' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='surface.c' language='LANG_C99'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='3584' id='2ad45a59'>
      <subrange length='448' type-id='f0981eeb' id='c3d8f051'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='384' id='36d7f119'>
      <subrange length='48' type-id='f0981eeb' id='8f6d2a81'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='4096' id='9b924fd5'>
      <subrange length='512' type-id='f0981eeb' id='c11630dd'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5e'/>
    <class-decl name='snarkplug_cache_info' size-in-bits='384' is-struct='yes' visibility='default' id='b5b886a6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='keys' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='hits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='misses' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_cache_options' size-in-bits='128' is-struct='yes' visibility='default' id='dc115c58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='limit' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_calculate_args' size-in-bits='640' is-struct='yes' visibility='default' id='6d7ac6a5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inputs' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeout_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='print' type-id='bab30dac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='print_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='fault' type-id='b3b8b226' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_calldata_args' size-in-bits='448' is-struct='yes' visibility='default' id='05236dbb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='publics' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='proof' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_circuit_args' size-in-bits='320' is-struct='yes' visibility='default' id='d9a86cf8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='wasm' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_circuit_info' size-in-bits='704' is-struct='yes' visibility='default' id='de322cb1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='circom_version' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='wires' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input_values' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tape_operations' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tape_guards' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='taped' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='interpreted' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='traces' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='tracing' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='logs' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_compile_args' size-in-bits='512' is-struct='yes' visibility='default' id='72a07d3e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sample' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_contribute_args' size-in-bits='832' is-struct='yes' visibility='default' id='57095712'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='entropy' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='entropy_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='beacon' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='beacon_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='beacon_exponent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='max_exponent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_contribution' size-in-bits='448' is-struct='yes' visibility='default' id='992aed17'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='hash' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='next_challenge' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='beacon' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='beacon_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='beacon_exponent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_error' size-in-bits='8192' is-struct='yes' visibility='default' id='eca94b39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='b54ce520' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_health' size-in-bits='10624' is-struct='yes' visibility='default' id='a6b16207'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plugin' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='device_name' type-id='e3204322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='note' type-id='9b924fd5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5440'>
        <var-decl name='devices' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5472'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5504'>
        <var-decl name='devices_lost' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5536'>
        <var-decl name='waiting' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5568'>
        <var-decl name='keys' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5632'>
        <var-decl name='proofs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5696'>
        <var-decl name='failures' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5760'>
        <var-decl name='retries' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5824'>
        <var-decl name='fallbacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5888'>
        <var-decl name='memory_budget' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5952'>
        <var-decl name='memory_in_use' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6016'>
        <var-decl name='memory_peak' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6080'>
        <var-decl name='memory_tables' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6144'>
        <var-decl name='key_cache_hits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6208'>
        <var-decl name='key_cache_misses' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6272'>
        <var-decl name='key_cache_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6336'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6368'>
        <var-decl name='lanes_in_use' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6400'>
        <var-decl name='failures_by_status' type-id='ed4ceada' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='10496'>
        <var-decl name='optimized_keys' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='10560'>
        <var-decl name='optimized_dropped' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_input_fault' size-in-bits='10496' is-struct='yes' visibility='default' id='cdfe0f20'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='expected' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='given' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='detail' type-id='b54ce520' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_job_args' size-in-bits='1408' is-struct='yes' visibility='default' id='efdc7420'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='done' type-id='50c60358' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeout_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key' type-id='dd3ceaf2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cache' type-id='da27759d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='prove' type-id='ad5d471c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='task' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='circuit' type-id='7683b65a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='wasm' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='calculate' type-id='6de8cf1e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='verifier' type-id='9ad3c06c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='verification_key' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='verify' type-id='b7dc3a1a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_job_result' size-in-bits='8704' is-struct='yes' visibility='default' id='09de1be0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='job' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='status' type-id='3ff8db22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='queue_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='proof' type-id='bf08af59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='error' type-id='a7adbac6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8576'>
        <var-decl name='witness' type-id='0a6b2f32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8640'>
        <var-decl name='fault' type-id='49680c8b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_key_args' size-in-bits='576' is-struct='yes' visibility='default' id='38c64d10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='expected_proofs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='optimized' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_key_info' size-in-bits='448' is-struct='yes' visibility='default' id='84d278f9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='log2_domain' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='wires' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='publics' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='coefficients' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='optimized' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_optimize_args' size-in-bits='640' is-struct='yes' visibility='default' id='4444e68e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='r1cs' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_options' size-in-bits='768' is-struct='yes' visibility='default' id='6c5d163d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plugin' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='plugin_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='devices' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='memory' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='cache_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='kernel_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='fallback' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='verify' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='log_level' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='log' type-id='7bcf0a27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='log_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_proof' size-in-bits='512' is-struct='yes' visibility='default' id='2a531a61'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='proof_json' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='public_json' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='points' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='publics' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='public_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='coordinate_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='times' type-id='f900166c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_prove_args' size-in-bits='512' is-struct='yes' visibility='default' id='bdeb3aa7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='witness' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='verify' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_ptau_args' size-in-bits='448' is-struct='yes' visibility='default' id='ade692b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_ptau_new_args' size-in-bits='320' is-struct='yes' visibility='default' id='50324f3e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='power' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_ptau_truncate_args' size-in-bits='512' is-struct='yes' visibility='default' id='275a7152'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output_prefix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='power' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_ptau_verify_args' size-in-bits='448' is-struct='yes' visibility='default' id='47d98697'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ptau' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_exponent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_queue_info' size-in-bits='640' is-struct='yes' visibility='default' id='b654e72d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='workers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='waiting' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='running' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='accepted' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='refused' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='succeeded' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cancelled' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='timed_out' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='failed' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_queue_options' size-in-bits='128' is-struct='yes' visibility='default' id='4e1bae0d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='workers' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_r1cs_info' size-in-bits='512' is-struct='yes' visibility='default' id='a5381af3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='custom_gates' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='wires' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constraints' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='private_inputs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='public_inputs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='outputs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='labels' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_setup_args' size-in-bits='640' is-struct='yes' visibility='default' id='86a53a96'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='r1cs' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ptau' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_source' size-in-bits='192' is-struct='yes' visibility='default' id='38ad11b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_times' size-in-bits='384' is-struct='yes' visibility='default' id='476bc0cd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='total_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='queue_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='witness_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='prove_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='verify_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_transcript' size-in-bits='512' is-struct='yes' visibility='default' id='a16e21d3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='power' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='secret_contributions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='circuit_hash' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='first_challenge' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='contributions' type-id='22f98343' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='contribution_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='points_hash' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_verifier_args' size-in-bits='448' is-struct='yes' visibility='default' id='515bf9f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='verification_key' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_verify_args' size-in-bits='640' is-struct='yes' visibility='default' id='1fb35f38'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='verification_key' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='publics' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='proof' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_verify_json_args' size-in-bits='640' is-struct='yes' visibility='default' id='7ebfce15'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='publics' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='proof' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='witness' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_witness' size-in-bits='384' is-struct='yes' visibility='default' id='4037d8e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='wtns' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='wtns_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='values' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='wires' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='taped' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_witness_check_args' size-in-bits='448' is-struct='yes' visibility='default' id='98cfc049'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='r1cs' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='witness' type-id='af8c2945' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='snarkplug_zkey_verify_args' size-in-bits='1024' is-struct='yes' visibility='default' id='b0579344'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ptau' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='r1cs' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='initial_zkey' type-id='af8c2945' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='max_exponent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='progress' type-id='afe4fcc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_base_set' size-in-bits='320' is-struct='yes' visibility='default' id='76b6c23d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='job' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='points' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_bases_args' size-in-bits='256' is-struct='yes' visibility='default' id='d21add29'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sets' type-id='3692e476' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='set_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_cancel_table' size-in-bits='128' is-struct='yes' visibility='default' id='71cda9e6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='watch' type-id='e4727b09' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_combine_args' size-in-bits='384' is-struct='yes' visibility='default' id='3e6b616c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='terms' type-id='92079740' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='term_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_derivative_args' size-in-bits='384' is-struct='yes' visibility='default' id='f6e0a9fe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='b' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='root' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_derivative_table' size-in-bits='128' is-struct='yes' visibility='default' id='331fe5ad'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='derivative' type-id='cee8e6de' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_elementwise_args' size-in-bits='640' is-struct='yes' visibility='default' id='cfd73013'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='a_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='b' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='b_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='factor' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='operation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_error' size-in-bits='4096' is-struct='yes' visibility='default' id='1089c8af'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='item' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='argument' type-id='36d7f119' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='text' type-id='2ad45a59' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_estimate' size-in-bits='256' is-struct='yes' visibility='default' id='13ec5625'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='least' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='preferred' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='host' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_estimate_args' size-in-bits='384' is-struct='yes' visibility='default' id='083d5e87'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bases' type-id='237aa756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='matrix_rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='matrix_entries' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vector_scalars' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log2_domain' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_estimate_table' size-in-bits='128' is-struct='yes' visibility='default' id='5c9c2fe2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='estimate' type-id='cfbc8ae7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_factor' size-in-bits='320' is-struct='yes' visibility='default' id='25f7b350'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vector' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='basis' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_fft_job' size-in-bits='576' is-struct='yes' visibility='default' id='9d4002d5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='input_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='root' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='shift' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='direction' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_gather_args' size-in-bits='256' is-struct='yes' visibility='default' id='aa366b20'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='matrix' type-id='bdb73e67' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_group_fft_args' size-in-bits='320' is-struct='yes' visibility='default' id='9c319b07'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='jobs' type-id='5180c248' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='job_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='03c1b512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_info' size-in-bits='1792' is-struct='yes' visibility='default' id='f239096b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device_name' type-id='e3204322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='device_kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='device_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='curves' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='max_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='memory_total' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1376'>
        <var-decl name='lost' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='budget' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='memory_in_use' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='memory_peak' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='memory_tables' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='uuid' type-id='fa9986a5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_init_args' size-in-bits='448' is-struct='yes' visibility='default' id='7f14b753'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='budget' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cache_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='store_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log' type-id='bc87702d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='log_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_matrix_args' size-in-bits='768' is-struct='yes' visibility='default' id='a5543222'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='row_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='column_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='record_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='row_starts' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='order' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='columns' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='column_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='coefficients' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='coefficient_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='form' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_msm_args' size-in-bits='320' is-struct='yes' visibility='default' id='0eccddfe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='jobs' type-id='bb1764a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='job_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='03c1b512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_msm_job' size-in-bits='320' is-struct='yes' visibility='default' id='8d8f1b22'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='terms' type-id='e371157a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='term_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sum' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_msm_term' size-in-bits='384' is-struct='yes' visibility='default' id='9847d769'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bases' type-id='f787acb2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='base_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scalars' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scalar_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_ntt_args' size-in-bits='640' is-struct='yes' visibility='default' id='c0a1c339'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='batch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='root' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shift' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='direction' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='input_order' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='output_order' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_points_check_args' size-in-bits='448' is-struct='yes' visibility='default' id='ca350061'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='03c1b512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_points_multiply_args' size-in-bits='768' is-struct='yes' visibility='default' id='b666f85b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='input' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='factor' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ratio' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scalars' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='first_exponent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='form' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='progress' type-id='03c1b512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_points_product_args' size-in-bits='640' is-struct='yes' visibility='default' id='ebeb877c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='group' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='terms' type-id='10ef21ba' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='term_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='addend' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='output' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='row_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='progress' type-id='03c1b512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='progress_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_points_table' size-in-bits='256' is-struct='yes' visibility='default' id='7a12a283'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='check' type-id='d03b5f47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='multiply' type-id='2e2bdeaf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='product' type-id='c28421a4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_points_term' size-in-bits='640' is-struct='yes' visibility='default' id='52111ae3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='column_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='row_starts' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='columns' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='coefficient_indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='coefficients' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='coefficient_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='coefficient_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_poly_table' size-in-bits='320' is-struct='yes' visibility='default' id='a8e69432'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ntt' type-id='80f37929' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='polymul' type-id='03d4b837' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='combine' type-id='39886e7e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='elementwise' type-id='eef84377' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_polymul_args' size-in-bits='512' is-struct='yes' visibility='default' id='91e49a8b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='factors' type-id='e3f6e925' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='factor_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='root' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='shift' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='output_basis' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_precompile_args' size-in-bits='384' is-struct='yes' visibility='default' id='3213dd1f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='architecture' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='curves' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='log' type-id='bc87702d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_precompile_table' size-in-bits='128' is-struct='yes' visibility='default' id='02d641fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='precompile' type-id='de6a7d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_probe_args' size-in-bits='576' is-struct='yes' visibility='default' id='f0d2f141'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='domain' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='operation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='operands' type-id='209ef23f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='results' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_profile_table' size-in-bits='192' is-struct='yes' visibility='default' id='10f028f7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start' type-id='40c36bd6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stop' type-id='5aa71019' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_quotient_args' size-in-bits='512' is-struct='yes' visibility='default' id='a4da4222'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='b' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='c' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='root' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='shift' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_read_args' size-in-bits='384' is-struct='yes' visibility='default' id='8af67329'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vector' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='target' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='form' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_rotated_term' size-in-bits='320' is-struct='yes' visibility='default' id='0bd5df77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vector' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='coefficient' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_stage' size-in-bits='384' is-struct='yes' visibility='default' id='bbc9c4eb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='nanoseconds' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_table' size-in-bits='1536' is-struct='yes' visibility='default' id='592c9d11'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='init' type-id='926da800' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='destroy' type-id='ff5101f1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='describe' type-id='32b1ab3d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trim' type-id='7ba4f43d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='lane_create' type-id='fe2dd8cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='lane_destroy' type-id='7f0e2888' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='wait' type-id='40c36bd6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='vector_create' type-id='f27becad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='vector_free' type-id='2765907b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='write' type-id='b44c0654' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='read' type-id='b4938a5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='bases_load' type-id='202587bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='bases_free' type-id='98cd5186' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='matrix_load' type-id='1c5b0ab8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='matrix_free' type-id='acd80221' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='gather' type-id='721ba55c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='quotient' type-id='22f1a7a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='msm' type-id='4214edc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='group_fft' type-id='0b2d7813' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='probe' type-id='3444dc89' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='extension' type-id='af778089' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_vector_args' size-in-bits='192' is-struct='yes' visibility='default' id='55923688'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='curve' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_word_multiply_args' size-in-bits='576' is-struct='yes' visibility='default' id='bcfa4ea8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plan' type-id='d3ca0852' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='a' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='a_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='b' type-id='15f53c41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='b_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='output_offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_word_ntt_table' size-in-bits='384' is-struct='yes' visibility='default' id='b4df9415'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plan_describe' type-id='04dc4e5c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='plan_create' type-id='f21598c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='plan_free' type-id='64a265da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='transform' type-id='4dce44c0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='multiply' type-id='084e6bca' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_word_plan_args' size-in-bits='320' is-struct='yes' visibility='default' id='704c82b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='modulus' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='root' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='log2_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='wrap' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='order' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_word_plan_info' size-in-bits='256' is-struct='yes' visibility='default' id='7d532084'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='inverse_size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='workspace_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_word_transform_args' size-in-bits='384' is-struct='yes' visibility='default' id='a3c40f74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plan' type-id='d3ca0852' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vector' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='batch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='direction' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='splug_write_args' size-in-bits='384' is-struct='yes' visibility='default' id='ecc36ec2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vector' type-id='46646e6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='source' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='form' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5e' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='snarkplug_cache' type-id='b1a224ad' id='d11a9aba'/>
    <typedef-decl name='snarkplug_cache_info' type-id='b5b886a6' id='d899d1ab'/>
    <typedef-decl name='snarkplug_cache_options' type-id='dc115c58' id='817e4e1b'/>
    <typedef-decl name='snarkplug_calculate_args' type-id='6d7ac6a5' id='7931ab70'/>
    <typedef-decl name='snarkplug_calldata_args' type-id='05236dbb' id='df42024c'/>
    <typedef-decl name='snarkplug_circuit' type-id='427bf8ac' id='c02c7053'/>
    <typedef-decl name='snarkplug_circuit_args' type-id='d9a86cf8' id='93e61dd9'/>
    <typedef-decl name='snarkplug_circuit_info' type-id='de322cb1' id='a9b7a938'/>
    <typedef-decl name='snarkplug_compile_args' type-id='72a07d3e' id='473e1be7'/>
    <typedef-decl name='snarkplug_contribute_args' type-id='57095712' id='bd6d6a69'/>
    <typedef-decl name='snarkplug_contribution' type-id='992aed17' id='ac427022'/>
    <typedef-decl name='snarkplug_engine' type-id='3e012353' id='295471f2'/>
    <typedef-decl name='snarkplug_error' type-id='eca94b39' id='a7adbac6'/>
    <typedef-decl name='snarkplug_health' type-id='a6b16207' id='3d28a386'/>
    <typedef-decl name='snarkplug_input_fault' type-id='cdfe0f20' id='73ff5fb3'/>
    <typedef-decl name='snarkplug_job_args' type-id='efdc7420' id='6af11459'/>
    <typedef-decl name='snarkplug_job_fn' type-id='570f88a5' id='50c60358'/>
    <typedef-decl name='snarkplug_job_result' type-id='09de1be0' id='ae5912dd'/>
    <typedef-decl name='snarkplug_key' type-id='684eb3e4' id='491b8cdf'/>
    <typedef-decl name='snarkplug_key_args' type-id='38c64d10' id='05881f7d'/>
    <typedef-decl name='snarkplug_key_info' type-id='84d278f9' id='bc9bc11c'/>
    <typedef-decl name='snarkplug_log_fn' type-id='390191eb' id='7bcf0a27'/>
    <typedef-decl name='snarkplug_optimize_args' type-id='4444e68e' id='402aac0d'/>
    <typedef-decl name='snarkplug_options' type-id='6c5d163d' id='3266df9e'/>
    <typedef-decl name='snarkplug_print_fn' type-id='8102f025' id='bab30dac'/>
    <typedef-decl name='snarkplug_progress_fn' type-id='2dd01ffa' id='afe4fcc8'/>
    <typedef-decl name='snarkplug_proof' type-id='2a531a61' id='4ea53f7e'/>
    <typedef-decl name='snarkplug_prove_args' type-id='bdeb3aa7' id='f53a41ee'/>
    <typedef-decl name='snarkplug_ptau_args' type-id='ade692b5' id='0d4862ce'/>
    <typedef-decl name='snarkplug_ptau_new_args' type-id='50324f3e' id='02bc25d1'/>
    <typedef-decl name='snarkplug_ptau_truncate_args' type-id='275a7152' id='b1c8ceb3'/>
    <typedef-decl name='snarkplug_ptau_verify_args' type-id='47d98697' id='7fa8ccce'/>
    <typedef-decl name='snarkplug_queue' type-id='79480db0' id='973e832f'/>
    <typedef-decl name='snarkplug_queue_info' type-id='b654e72d' id='cd3919ec'/>
    <typedef-decl name='snarkplug_queue_options' type-id='4e1bae0d' id='afedf92e'/>
    <typedef-decl name='snarkplug_r1cs_info' type-id='a5381af3' id='de0e2418'/>
    <typedef-decl name='snarkplug_setup_args' type-id='86a53a96' id='4f62bfdf'/>
    <typedef-decl name='snarkplug_source' type-id='38ad11b0' id='af8c2945'/>
    <typedef-decl name='snarkplug_status' type-id='8f92235e' id='3ff8db22'/>
    <typedef-decl name='snarkplug_times' type-id='476bc0cd' id='12ead3fe'/>
    <typedef-decl name='snarkplug_transcript' type-id='a16e21d3' id='12067102'/>
    <typedef-decl name='snarkplug_verifier' type-id='0d0be32b' id='e3ecd1fe'/>
    <typedef-decl name='snarkplug_verifier_args' type-id='515bf9f1' id='5308bcc6'/>
    <typedef-decl name='snarkplug_verify_args' type-id='1fb35f38' id='2afd455f'/>
    <typedef-decl name='snarkplug_verify_json_args' type-id='7ebfce15' id='a5e146a4'/>
    <typedef-decl name='snarkplug_witness' type-id='4037d8e4' id='1685575b'/>
    <typedef-decl name='snarkplug_witness_check_args' type-id='98cfc049' id='a1d2cbf0'/>
    <typedef-decl name='snarkplug_zkey_verify_args' type-id='b0579344' id='3f525f1d'/>
    <typedef-decl name='splug_base_set' type-id='76b6c23d' id='a19e2b48'/>
    <typedef-decl name='splug_bases' type-id='f7901223' id='b7c717bc'/>
    <typedef-decl name='splug_bases_args' type-id='d21add29' id='7df970c8'/>
    <typedef-decl name='splug_cancel_table' type-id='71cda9e6' id='2711cbbf'/>
    <typedef-decl name='splug_combine_args' type-id='3e6b616c' id='5865056d'/>
    <typedef-decl name='splug_context' type-id='6f77b806' id='f537a435'/>
    <typedef-decl name='splug_derivative_args' type-id='f6e0a9fe' id='33cff73d'/>
    <typedef-decl name='splug_derivative_table' type-id='331fe5ad' id='9496fa64'/>
    <typedef-decl name='splug_elementwise_args' type-id='cfd73013' id='0b7001a2'/>
    <typedef-decl name='splug_error' type-id='1089c8af' id='63b343ec'/>
    <typedef-decl name='splug_estimate' type-id='13ec5625' id='fee59d14'/>
    <typedef-decl name='splug_estimate_args' type-id='083d5e87' id='f84c64c0'/>
    <typedef-decl name='splug_estimate_table' type-id='5c9c2fe2' id='f90c662b'/>
    <typedef-decl name='splug_factor' type-id='25f7b350' id='e55574bd'/>
    <typedef-decl name='splug_fft_job' type-id='9d4002d5' id='9aeb0602'/>
    <typedef-decl name='splug_gather_args' type-id='aa366b20' id='59042083'/>
    <typedef-decl name='splug_group_fft_args' type-id='9c319b07' id='65f8cbd2'/>
    <typedef-decl name='splug_info' type-id='f239096b' id='2808ead2'/>
    <typedef-decl name='splug_init_args' type-id='7f14b753' id='4ca901a4'/>
    <typedef-decl name='splug_lane' type-id='83c33fa5' id='1fe7b480'/>
    <typedef-decl name='splug_log_fn' type-id='390191eb' id='bc87702d'/>
    <typedef-decl name='splug_matrix' type-id='8ba125c2' id='db009c07'/>
    <typedef-decl name='splug_matrix_args' type-id='a5543222' id='b81849e5'/>
    <typedef-decl name='splug_msm_args' type-id='0eccddfe' id='9b3ad95f'/>
    <typedef-decl name='splug_msm_job' type-id='8d8f1b22' id='dd47b909'/>
    <typedef-decl name='splug_msm_term' type-id='9847d769' id='11c37fa4'/>
    <typedef-decl name='splug_ntt_args' type-id='c0a1c339' id='05d7e620'/>
    <typedef-decl name='splug_points_check_args' type-id='ca350061' id='3029574e'/>
    <typedef-decl name='splug_points_multiply_args' type-id='b666f85b' id='e8dc96a6'/>
    <typedef-decl name='splug_points_product_args' type-id='ebeb877c' id='3fcf18ff'/>
    <typedef-decl name='splug_points_table' type-id='7a12a283' id='e96c335a'/>
    <typedef-decl name='splug_points_term' type-id='52111ae3' id='2bc8b344'/>
    <typedef-decl name='splug_poly_table' type-id='a8e69432' id='bd3f08b3'/>
    <typedef-decl name='splug_polymul_args' type-id='91e49a8b' id='8156640a'/>
    <typedef-decl name='splug_precompile_args' type-id='3213dd1f' id='b6f53bc4'/>
    <typedef-decl name='splug_precompile_table' type-id='02d641fa' id='f94e3667'/>
    <typedef-decl name='splug_probe_args' type-id='f0d2f141' id='81cf3a60'/>
    <typedef-decl name='splug_profile_table' type-id='10f028f7' id='033ec64c'/>
    <typedef-decl name='splug_progress_fn' type-id='2dd01ffa' id='03c1b512'/>
    <typedef-decl name='splug_quotient_args' type-id='a4da4222' id='85cce8c5'/>
    <typedef-decl name='splug_read_args' type-id='8af67329' id='ded44392'/>
    <typedef-decl name='splug_rotated_term' type-id='0bd5df77' id='b1d54b1a'/>
    <typedef-decl name='splug_stage' type-id='bbc9c4eb' id='6aec13e4'/>
    <typedef-decl name='splug_status' type-id='8f92235e' id='e58cb254'/>
    <typedef-decl name='splug_table' type-id='592c9d11' id='a5da11de'/>
    <typedef-decl name='splug_vector' type-id='6efb777c' id='c558db81'/>
    <typedef-decl name='splug_vector_args' type-id='55923688' id='89c7119b'/>
    <typedef-decl name='splug_word_multiply_args' type-id='bcfa4ea8' id='6b6fbab1'/>
    <typedef-decl name='splug_word_ntt_table' type-id='b4df9415' id='744d11fc'/>
    <typedef-decl name='splug_word_plan' type-id='437bc517' id='a48a45dc'/>
    <typedef-decl name='splug_word_plan_args' type-id='704c82b5' id='010827a8'/>
    <typedef-decl name='splug_word_plan_info' type-id='7d532084' id='da779ee1'/>
    <typedef-decl name='splug_word_transform_args' type-id='a3c40f74' id='99626797'/>
    <typedef-decl name='splug_write_args' type-id='ecc36ec2' id='6edf6b17'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='4096' id='ed4ceada'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='256' id='209ef23f'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='403dbc71' size-in-bits='64' id='e5f872ed'/>
    <pointer-type-def type-id='47e1f19f' size-in-bits='64' id='8f576f9b'/>
    <qualified-type-def type-id='817e4e1b' const='yes' id='aa9c4beb'/>
    <pointer-type-def type-id='aa9c4beb' size-in-bits='64' id='550b40d3'/>
    <qualified-type-def type-id='7931ab70' const='yes' id='cf415f00'/>
    <pointer-type-def type-id='cf415f00' size-in-bits='64' id='6de8cf1e'/>
    <qualified-type-def type-id='df42024c' const='yes' id='aa2eee5c'/>
    <pointer-type-def type-id='aa2eee5c' size-in-bits='64' id='5de163c2'/>
    <qualified-type-def type-id='c02c7053' const='yes' id='7175d143'/>
    <pointer-type-def type-id='7175d143' size-in-bits='64' id='0578a84b'/>
    <qualified-type-def type-id='93e61dd9' const='yes' id='013a9e09'/>
    <pointer-type-def type-id='013a9e09' size-in-bits='64' id='1246f119'/>
    <qualified-type-def type-id='473e1be7' const='yes' id='43f59757'/>
    <pointer-type-def type-id='43f59757' size-in-bits='64' id='789d79c7'/>
    <qualified-type-def type-id='bd6d6a69' const='yes' id='4c374799'/>
    <pointer-type-def type-id='4c374799' size-in-bits='64' id='ae05dec9'/>
    <qualified-type-def type-id='ac427022' const='yes' id='a366aad2'/>
    <pointer-type-def type-id='a366aad2' size-in-bits='64' id='329f2468'/>
    <qualified-type-def type-id='329f2468' const='yes' id='4fc445bb'/>
    <pointer-type-def type-id='4fc445bb' size-in-bits='64' id='22f98343'/>
    <qualified-type-def type-id='73ff5fb3' const='yes' id='81088403'/>
    <pointer-type-def type-id='81088403' size-in-bits='64' id='49680c8b'/>
    <qualified-type-def type-id='6af11459' const='yes' id='dbea8129'/>
    <pointer-type-def type-id='dbea8129' size-in-bits='64' id='352917b9'/>
    <qualified-type-def type-id='491b8cdf' const='yes' id='a01bd3cf'/>
    <pointer-type-def type-id='a01bd3cf' size-in-bits='64' id='f0ce917f'/>
    <qualified-type-def type-id='05881f7d' const='yes' id='44b8c0ad'/>
    <pointer-type-def type-id='44b8c0ad' size-in-bits='64' id='b5d71485'/>
    <qualified-type-def type-id='bc9bc11c' const='yes' id='7940054c'/>
    <pointer-type-def type-id='7940054c' size-in-bits='64' id='45c87f92'/>
    <qualified-type-def type-id='402aac0d' const='yes' id='66cdcb1d'/>
    <pointer-type-def type-id='66cdcb1d' size-in-bits='64' id='0cf6e795'/>
    <qualified-type-def type-id='3266df9e' const='yes' id='0120ed0e'/>
    <pointer-type-def type-id='0120ed0e' size-in-bits='64' id='ead54fac'/>
    <qualified-type-def type-id='4ea53f7e' const='yes' id='aa60950e'/>
    <pointer-type-def type-id='aa60950e' size-in-bits='64' id='5a0ac7ac'/>
    <qualified-type-def type-id='f53a41ee' const='yes' id='df6d7dde'/>
    <pointer-type-def type-id='df6d7dde' size-in-bits='64' id='ad5d471c'/>
    <qualified-type-def type-id='0d4862ce' const='yes' id='be9ab85e'/>
    <pointer-type-def type-id='be9ab85e' size-in-bits='64' id='81905e9c'/>
    <qualified-type-def type-id='02bc25d1' const='yes' id='177b89a1'/>
    <pointer-type-def type-id='177b89a1' size-in-bits='64' id='827985d1'/>
    <qualified-type-def type-id='b1c8ceb3' const='yes' id='09252403'/>
    <pointer-type-def type-id='09252403' size-in-bits='64' id='8e77ec8b'/>
    <qualified-type-def type-id='7fa8ccce' const='yes' id='9f07147e'/>
    <pointer-type-def type-id='9f07147e' size-in-bits='64' id='ac25003c'/>
    <qualified-type-def type-id='afedf92e' const='yes' id='5fb6f65e'/>
    <pointer-type-def type-id='5fb6f65e' size-in-bits='64' id='2105f89c'/>
    <qualified-type-def type-id='4f62bfdf' const='yes' id='8462362f'/>
    <pointer-type-def type-id='8462362f' size-in-bits='64' id='6b9b09df'/>
    <qualified-type-def type-id='af8c2945' const='yes' id='5850d755'/>
    <pointer-type-def type-id='5850d755' size-in-bits='64' id='86433ced'/>
    <qualified-type-def type-id='12ead3fe' const='yes' id='ced2434e'/>
    <pointer-type-def type-id='ced2434e' size-in-bits='64' id='f900166c'/>
    <qualified-type-def type-id='e3ecd1fe' const='yes' id='9b22314e'/>
    <pointer-type-def type-id='9b22314e' size-in-bits='64' id='9ad3c06c'/>
    <pointer-type-def type-id='c724c60d' size-in-bits='64' id='714acf41'/>
    <qualified-type-def type-id='5308bcc6' const='yes' id='4c16ba16'/>
    <pointer-type-def type-id='4c16ba16' size-in-bits='64' id='03c72c74'/>
    <qualified-type-def type-id='2afd455f' const='yes' id='86e9bc2f'/>
    <pointer-type-def type-id='86e9bc2f' size-in-bits='64' id='66f2fbdf'/>
    <qualified-type-def type-id='a5e146a4' const='yes' id='9b9e1594'/>
    <pointer-type-def type-id='9b9e1594' size-in-bits='64' id='b7dc3a1a'/>
    <qualified-type-def type-id='a1d2cbf0' const='yes' id='319b2060'/>
    <pointer-type-def type-id='319b2060' size-in-bits='64' id='6133d47e'/>
    <qualified-type-def type-id='3f525f1d' const='yes' id='51a89a2d'/>
    <pointer-type-def type-id='51a89a2d' size-in-bits='64' id='936a7905'/>
    <qualified-type-def type-id='a19e2b48' const='yes' id='b587ab58'/>
    <pointer-type-def type-id='b587ab58' size-in-bits='64' id='3692e476'/>
    <qualified-type-def type-id='b7c717bc' const='yes' id='ff7cd7ec'/>
    <pointer-type-def type-id='ff7cd7ec' size-in-bits='64' id='f787acb2'/>
    <qualified-type-def type-id='7df970c8' const='yes' id='d61e2938'/>
    <pointer-type-def type-id='d61e2938' size-in-bits='64' id='237aa756'/>
    <qualified-type-def type-id='5865056d' const='yes' id='2da1355d'/>
    <pointer-type-def type-id='2da1355d' size-in-bits='64' id='4bc72a55'/>
    <qualified-type-def type-id='33cff73d' const='yes' id='b0fb4d8d'/>
    <pointer-type-def type-id='b0fb4d8d' size-in-bits='64' id='429b3de5'/>
    <qualified-type-def type-id='0b7001a2' const='yes' id='379440b2'/>
    <pointer-type-def type-id='379440b2' size-in-bits='64' id='1661af48'/>
    <qualified-type-def type-id='f84c64c0' const='yes' id='08801830'/>
    <pointer-type-def type-id='08801830' size-in-bits='64' id='7ba5f0ee'/>
    <qualified-type-def type-id='e55574bd' const='yes' id='57f8fd4d'/>
    <pointer-type-def type-id='57f8fd4d' size-in-bits='64' id='e3f6e925'/>
    <qualified-type-def type-id='9aeb0602' const='yes' id='d870c1b2'/>
    <pointer-type-def type-id='d870c1b2' size-in-bits='64' id='5180c248'/>
    <qualified-type-def type-id='59042083' const='yes' id='9437e593'/>
    <pointer-type-def type-id='9437e593' size-in-bits='64' id='0cfea23b'/>
    <qualified-type-def type-id='65f8cbd2' const='yes' id='4f0e3622'/>
    <pointer-type-def type-id='4f0e3622' size-in-bits='64' id='7b5f0e98'/>
    <qualified-type-def type-id='4ca901a4' const='yes' id='e29dd4d4'/>
    <pointer-type-def type-id='e29dd4d4' size-in-bits='64' id='bc764bda'/>
    <qualified-type-def type-id='db009c07' const='yes' id='e44a2477'/>
    <pointer-type-def type-id='e44a2477' size-in-bits='64' id='bdb73e67'/>
    <qualified-type-def type-id='b81849e5' const='yes' id='cb0f4d55'/>
    <pointer-type-def type-id='cb0f4d55' size-in-bits='64' id='2816feed'/>
    <qualified-type-def type-id='9b3ad95f' const='yes' id='9df68daf'/>
    <pointer-type-def type-id='9df68daf' size-in-bits='64' id='3020c85f'/>
    <qualified-type-def type-id='dd47b909' const='yes' id='d1e2d679'/>
    <pointer-type-def type-id='d1e2d679' size-in-bits='64' id='bb1764a9'/>
    <qualified-type-def type-id='11c37fa4' const='yes' id='178468f4'/>
    <pointer-type-def type-id='178468f4' size-in-bits='64' id='e371157a'/>
    <qualified-type-def type-id='05d7e620' const='yes' id='df3c32d0'/>
    <pointer-type-def type-id='df3c32d0' size-in-bits='64' id='65c43f8e'/>
    <qualified-type-def type-id='3029574e' const='yes' id='59e0399e'/>
    <pointer-type-def type-id='59e0399e' size-in-bits='64' id='2ffad65c'/>
    <qualified-type-def type-id='e8dc96a6' const='yes' id='0f227716'/>
    <pointer-type-def type-id='0f227716' size-in-bits='64' id='0f41b374'/>
    <qualified-type-def type-id='3fcf18ff' const='yes' id='470fd5cf'/>
    <pointer-type-def type-id='470fd5cf' size-in-bits='64' id='c2edb77f'/>
    <qualified-type-def type-id='2bc8b344' const='yes' id='d516d3b4'/>
    <pointer-type-def type-id='d516d3b4' size-in-bits='64' id='10ef21ba'/>
    <qualified-type-def type-id='8156640a' const='yes' id='5062041a'/>
    <pointer-type-def type-id='5062041a' size-in-bits='64' id='ba4c9790'/>
    <qualified-type-def type-id='b6f53bc4' const='yes' id='11ee73f4'/>
    <pointer-type-def type-id='11ee73f4' size-in-bits='64' id='1860667a'/>
    <qualified-type-def type-id='81cf3a60' const='yes' id='b7153150'/>
    <pointer-type-def type-id='b7153150' size-in-bits='64' id='b05ce30e'/>
    <qualified-type-def type-id='85cce8c5' const='yes' id='a77cebd5'/>
    <pointer-type-def type-id='a77cebd5' size-in-bits='64' id='a8a7826d'/>
    <qualified-type-def type-id='ded44392' const='yes' id='d303ccc2'/>
    <pointer-type-def type-id='d303ccc2' size-in-bits='64' id='16fb9138'/>
    <qualified-type-def type-id='b1d54b1a' const='yes' id='d9c593ea'/>
    <pointer-type-def type-id='d9c593ea' size-in-bits='64' id='92079740'/>
    <qualified-type-def type-id='a5da11de' const='yes' id='50bf4b6e'/>
    <pointer-type-def type-id='50bf4b6e' size-in-bits='64' id='61237c0c'/>
    <pointer-type-def type-id='d4607cc5' size-in-bits='64' id='fa2b6d89'/>
    <qualified-type-def type-id='c558db81' const='yes' id='9c18bf71'/>
    <pointer-type-def type-id='9c18bf71' size-in-bits='64' id='15f53c41'/>
    <qualified-type-def type-id='89c7119b' const='yes' id='cefbc18b'/>
    <pointer-type-def type-id='cefbc18b' size-in-bits='64' id='7751d073'/>
    <qualified-type-def type-id='6b6fbab1' const='yes' id='62dd10c1'/>
    <pointer-type-def type-id='62dd10c1' size-in-bits='64' id='8d01a1f1'/>
    <qualified-type-def type-id='a48a45dc' const='yes' id='f180d18c'/>
    <pointer-type-def type-id='f180d18c' size-in-bits='64' id='d3ca0852'/>
    <qualified-type-def type-id='010827a8' const='yes' id='b9be9298'/>
    <pointer-type-def type-id='b9be9298' size-in-bits='64' id='1900ee36'/>
    <qualified-type-def type-id='99626797' const='yes' id='59d88c47'/>
    <pointer-type-def type-id='59d88c47' size-in-bits='64' id='dce50f97'/>
    <qualified-type-def type-id='6edf6b17' const='yes' id='7549c3a7'/>
    <pointer-type-def type-id='7549c3a7' size-in-bits='64' id='301ed6f7'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='9c313c2d' const='yes' id='c3b7ba7d'/>
    <pointer-type-def type-id='c3b7ba7d' size-in-bits='64' id='713a56f5'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='d11a9aba' size-in-bits='64' id='da27759d'/>
    <pointer-type-def type-id='da27759d' size-in-bits='64' id='231e4f15'/>
    <pointer-type-def type-id='d899d1ab' size-in-bits='64' id='d768bf6c'/>
    <pointer-type-def type-id='817e4e1b' size-in-bits='64' id='0c35dd9e'/>
    <pointer-type-def type-id='7931ab70' size-in-bits='64' id='a125a8e5'/>
    <pointer-type-def type-id='df42024c' size-in-bits='64' id='4d9cddfb'/>
    <pointer-type-def type-id='c02c7053' size-in-bits='64' id='7683b65a'/>
    <pointer-type-def type-id='7683b65a' size-in-bits='64' id='01583250'/>
    <pointer-type-def type-id='93e61dd9' size-in-bits='64' id='9625c61e'/>
    <pointer-type-def type-id='a9b7a938' size-in-bits='64' id='21b46d39'/>
    <pointer-type-def type-id='473e1be7' size-in-bits='64' id='aac197a4'/>
    <pointer-type-def type-id='bd6d6a69' size-in-bits='64' id='2699e4d0'/>
    <pointer-type-def type-id='ac427022' size-in-bits='64' id='6baa431f'/>
    <pointer-type-def type-id='295471f2' size-in-bits='64' id='ab72f883'/>
    <pointer-type-def type-id='ab72f883' size-in-bits='64' id='8efd720b'/>
    <pointer-type-def type-id='a7adbac6' size-in-bits='64' id='f8c3f961'/>
    <pointer-type-def type-id='3d28a386' size-in-bits='64' id='1a3d017f'/>
    <pointer-type-def type-id='73ff5fb3' size-in-bits='64' id='b3b8b226'/>
    <pointer-type-def type-id='6af11459' size-in-bits='64' id='b3bea666'/>
    <pointer-type-def type-id='ae5912dd' size-in-bits='64' id='ab84d7d6'/>
    <pointer-type-def type-id='491b8cdf' size-in-bits='64' id='dd3ceaf2'/>
    <pointer-type-def type-id='dd3ceaf2' size-in-bits='64' id='1ee5b208'/>
    <pointer-type-def type-id='05881f7d' size-in-bits='64' id='9cb55e96'/>
    <pointer-type-def type-id='bc9bc11c' size-in-bits='64' id='8a8e4801'/>
    <pointer-type-def type-id='402aac0d' size-in-bits='64' id='eafc3474'/>
    <pointer-type-def type-id='3266df9e' size-in-bits='64' id='25cdf5dd'/>
    <pointer-type-def type-id='4ea53f7e' size-in-bits='64' id='bf08af59'/>
    <pointer-type-def type-id='bf08af59' size-in-bits='64' id='2dac3209'/>
    <pointer-type-def type-id='f53a41ee' size-in-bits='64' id='6f20662f'/>
    <pointer-type-def type-id='0d4862ce' size-in-bits='64' id='f645be45'/>
    <pointer-type-def type-id='02bc25d1' size-in-bits='64' id='237227b4'/>
    <pointer-type-def type-id='b1c8ceb3' size-in-bits='64' id='0fcbed30'/>
    <pointer-type-def type-id='7fa8ccce' size-in-bits='64' id='50b01d9f'/>
    <pointer-type-def type-id='973e832f' size-in-bits='64' id='8521c696'/>
    <pointer-type-def type-id='8521c696' size-in-bits='64' id='502bd9f4'/>
    <pointer-type-def type-id='cd3919ec' size-in-bits='64' id='9cda989d'/>
    <pointer-type-def type-id='afedf92e' size-in-bits='64' id='cf4baabd'/>
    <pointer-type-def type-id='de0e2418' size-in-bits='64' id='fef879a3'/>
    <pointer-type-def type-id='4f62bfdf' size-in-bits='64' id='38e9581c'/>
    <pointer-type-def type-id='af8c2945' size-in-bits='64' id='742b8cb6'/>
    <pointer-type-def type-id='12ead3fe' size-in-bits='64' id='9046df0d'/>
    <pointer-type-def type-id='12067102' size-in-bits='64' id='5ea0fc73'/>
    <pointer-type-def type-id='5ea0fc73' size-in-bits='64' id='506d401b'/>
    <pointer-type-def type-id='e3ecd1fe' size-in-bits='64' id='4cf468cb'/>
    <pointer-type-def type-id='4cf468cb' size-in-bits='64' id='05c11a33'/>
    <pointer-type-def type-id='5308bcc6' size-in-bits='64' id='6b6e1299'/>
    <pointer-type-def type-id='2afd455f' size-in-bits='64' id='970efcce'/>
    <pointer-type-def type-id='a5e146a4' size-in-bits='64' id='8ef5ad95'/>
    <pointer-type-def type-id='1685575b' size-in-bits='64' id='0a6b2f32'/>
    <pointer-type-def type-id='0a6b2f32' size-in-bits='64' id='7ebb22c8'/>
    <pointer-type-def type-id='a1d2cbf0' size-in-bits='64' id='d5419b51'/>
    <pointer-type-def type-id='3f525f1d' size-in-bits='64' id='eaa8b832'/>
    <pointer-type-def type-id='a19e2b48' size-in-bits='64' id='dd61eb3d'/>
    <pointer-type-def type-id='b7c717bc' size-in-bits='64' id='7f47ecb3'/>
    <pointer-type-def type-id='7f47ecb3' size-in-bits='64' id='f73974db'/>
    <pointer-type-def type-id='7df970c8' size-in-bits='64' id='f104e221'/>
    <pointer-type-def type-id='2711cbbf' size-in-bits='64' id='7c23b23c'/>
    <pointer-type-def type-id='5865056d' size-in-bits='64' id='a2467bda'/>
    <pointer-type-def type-id='f537a435' size-in-bits='64' id='34393bfc'/>
    <pointer-type-def type-id='34393bfc' size-in-bits='64' id='0c1931e2'/>
    <pointer-type-def type-id='33cff73d' size-in-bits='64' id='8b2ea394'/>
    <pointer-type-def type-id='9496fa64' size-in-bits='64' id='d0333c3d'/>
    <pointer-type-def type-id='0b7001a2' size-in-bits='64' id='2037bec3'/>
    <pointer-type-def type-id='63b343ec' size-in-bits='64' id='88d9cf57'/>
    <pointer-type-def type-id='fee59d14' size-in-bits='64' id='af3ad315'/>
    <pointer-type-def type-id='f84c64c0' size-in-bits='64' id='44f9836f'/>
    <pointer-type-def type-id='f90c662b' size-in-bits='64' id='b1188570'/>
    <pointer-type-def type-id='e55574bd' size-in-bits='64' id='09aa0e16'/>
    <pointer-type-def type-id='9aeb0602' size-in-bits='64' id='f7b99505'/>
    <pointer-type-def type-id='59042083' size-in-bits='64' id='0cc8c766'/>
    <pointer-type-def type-id='65f8cbd2' size-in-bits='64' id='2a1c425f'/>
    <pointer-type-def type-id='2808ead2' size-in-bits='64' id='205bf93b'/>
    <pointer-type-def type-id='4ca901a4' size-in-bits='64' id='98ec9e83'/>
    <pointer-type-def type-id='1fe7b480' size-in-bits='64' id='b8c648b5'/>
    <pointer-type-def type-id='b8c648b5' size-in-bits='64' id='7f24524d'/>
    <pointer-type-def type-id='db009c07' size-in-bits='64' id='199cf6c0'/>
    <pointer-type-def type-id='199cf6c0' size-in-bits='64' id='3c18b25e'/>
    <pointer-type-def type-id='b81849e5' size-in-bits='64' id='56c29900'/>
    <pointer-type-def type-id='9b3ad95f' size-in-bits='64' id='ae2ecd44'/>
    <pointer-type-def type-id='dd47b909' size-in-bits='64' id='2c4f7050'/>
    <pointer-type-def type-id='11c37fa4' size-in-bits='64' id='086ee391'/>
    <pointer-type-def type-id='05d7e620' size-in-bits='64' id='bfbd4a81'/>
    <pointer-type-def type-id='3029574e' size-in-bits='64' id='bb3e9fa9'/>
    <pointer-type-def type-id='e8dc96a6' size-in-bits='64' id='b3cc95db'/>
    <pointer-type-def type-id='3fcf18ff' size-in-bits='64' id='4e75e4ea'/>
    <pointer-type-def type-id='e96c335a' size-in-bits='64' id='ca9d4af3'/>
    <pointer-type-def type-id='2bc8b344' size-in-bits='64' id='39b02763'/>
    <pointer-type-def type-id='bd3f08b3' size-in-bits='64' id='64a371f0'/>
    <pointer-type-def type-id='8156640a' size-in-bits='64' id='534b528b'/>
    <pointer-type-def type-id='b6f53bc4' size-in-bits='64' id='1bb14fa7'/>
    <pointer-type-def type-id='f94e3667' size-in-bits='64' id='f48f1d68'/>
    <pointer-type-def type-id='81cf3a60' size-in-bits='64' id='88928ea9'/>
    <pointer-type-def type-id='033ec64c' size-in-bits='64' id='6ee2387f'/>
    <pointer-type-def type-id='85cce8c5' size-in-bits='64' id='0bf1d840'/>
    <pointer-type-def type-id='ded44392' size-in-bits='64' id='4a0a1c11'/>
    <pointer-type-def type-id='b1d54b1a' size-in-bits='64' id='9a32930f'/>
    <pointer-type-def type-id='6aec13e4' size-in-bits='64' id='24ad257b'/>
    <pointer-type-def type-id='a5da11de' size-in-bits='64' id='2a56c579'/>
    <pointer-type-def type-id='c558db81' size-in-bits='64' id='46646e6a'/>
    <pointer-type-def type-id='46646e6a' size-in-bits='64' id='10198ec0'/>
    <pointer-type-def type-id='89c7119b' size-in-bits='64' id='cf6e182e'/>
    <pointer-type-def type-id='6b6fbab1' size-in-bits='64' id='c34a6efe'/>
    <pointer-type-def type-id='744d11fc' size-in-bits='64' id='a8c24355'/>
    <pointer-type-def type-id='a48a45dc' size-in-bits='64' id='94ad70af'/>
    <pointer-type-def type-id='94ad70af' size-in-bits='64' id='9208215f'/>
    <pointer-type-def type-id='010827a8' size-in-bits='64' id='18aa36f5'/>
    <pointer-type-def type-id='da779ee1' size-in-bits='64' id='2b920902'/>
    <pointer-type-def type-id='99626797' size-in-bits='64' id='fe832ee2'/>
    <pointer-type-def type-id='6edf6b17' size-in-bits='64' id='db38e970'/>
    <pointer-type-def type-id='166b1627' size-in-bits='64' id='64fcc1cb'/>
    <pointer-type-def type-id='5de3138d' size-in-bits='64' id='27278b99'/>
    <pointer-type-def type-id='be474e18' size-in-bits='64' id='d730e61a'/>
    <pointer-type-def type-id='ce282b43' size-in-bits='64' id='5bed740f'/>
    <pointer-type-def type-id='d63e496a' size-in-bits='64' id='94722fb4'/>
    <pointer-type-def type-id='8b8fada2' size-in-bits='64' id='b2b182a4'/>
    <pointer-type-def type-id='038e4290' size-in-bits='64' id='589b16ca'/>
    <pointer-type-def type-id='8a9841e4' size-in-bits='64' id='a510a69e'/>
    <pointer-type-def type-id='ed23a02c' size-in-bits='64' id='144c0ea6'/>
    <pointer-type-def type-id='ab165349' size-in-bits='64' id='a4061805'/>
    <pointer-type-def type-id='6211f86a' size-in-bits='64' id='c293df24'/>
    <pointer-type-def type-id='a3a97b9a' size-in-bits='64' id='ba5244f4'/>
    <pointer-type-def type-id='0ba707e3' size-in-bits='64' id='34f978b7'/>
    <pointer-type-def type-id='36d47fc0' size-in-bits='64' id='529385d2'/>
    <pointer-type-def type-id='27141533' size-in-bits='64' id='b9663217'/>
    <pointer-type-def type-id='cb65816d' size-in-bits='64' id='ca1c4741'/>
    <pointer-type-def type-id='eed2138d' size-in-bits='64' id='3bdae979'/>
    <pointer-type-def type-id='6295378d' size-in-bits='64' id='e1df88f1'/>
    <pointer-type-def type-id='bf02c197' size-in-bits='64' id='c1c88d3b'/>
    <pointer-type-def type-id='034224f7' size-in-bits='64' id='7e2b809b'/>
    <pointer-type-def type-id='fd26c7f1' size-in-bits='64' id='cb7c151d'/>
    <pointer-type-def type-id='3fd81f6a' size-in-bits='64' id='973c956c'/>
    <pointer-type-def type-id='4f319c67' size-in-bits='64' id='f335b873'/>
    <pointer-type-def type-id='a1f2e2aa' size-in-bits='64' id='185d3c64'/>
    <pointer-type-def type-id='813f37a3' size-in-bits='64' id='2e737c17'/>
    <pointer-type-def type-id='d78323ac' size-in-bits='64' id='fd885b4e'/>
    <pointer-type-def type-id='d6480363' size-in-bits='64' id='361d4d27'/>
    <pointer-type-def type-id='b2783122' size-in-bits='64' id='c9875a3c'/>
    <pointer-type-def type-id='203eb8c0' size-in-bits='64' id='c0d03f8a'/>
    <pointer-type-def type-id='e05c8d91' size-in-bits='64' id='759c8a7d'/>
    <pointer-type-def type-id='1ea362ea' size-in-bits='64' id='6178c13c'/>
    <pointer-type-def type-id='0a03e244' size-in-bits='64' id='1225de8e'/>
    <pointer-type-def type-id='eefdc26e' size-in-bits='64' id='a82406b8'/>
    <pointer-type-def type-id='1e4d1eb6' size-in-bits='64' id='9f7bed18'/>
    <pointer-type-def type-id='f7a88b20' size-in-bits='64' id='2be0d412'/>
    <pointer-type-def type-id='3eadfcce' size-in-bits='64' id='18d5b6c0'/>
    <pointer-type-def type-id='b7f91506' size-in-bits='64' id='8dc70658'/>
    <pointer-type-def type-id='9200bc36' size-in-bits='64' id='87b5bfa0'/>
    <pointer-type-def type-id='d2d1d90a' size-in-bits='64' id='01d866bc'/>
    <pointer-type-def type-id='a50194fa' size-in-bits='64' id='0cedc3f4'/>
    <pointer-type-def type-id='ce25a027' size-in-bits='64' id='180cd243'/>
    <pointer-type-def type-id='37b75fdd' size-in-bits='64' id='47c6eec1'/>
    <pointer-type-def type-id='6a9a9a03' size-in-bits='64' id='cfbc8ae7'/>
    <pointer-type-def type-id='beec0d9e' size-in-bits='64' id='926da800'/>
    <pointer-type-def type-id='57604939' size-in-bits='64' id='de6a7d9d'/>
    <pointer-type-def type-id='982e3682' size-in-bits='64' id='04dc4e5c'/>
    <pointer-type-def type-id='26e36632' size-in-bits='64' id='202587bc'/>
    <pointer-type-def type-id='f270a1b6' size-in-bits='64' id='1c5b0ab8'/>
    <pointer-type-def type-id='73ffbbca' size-in-bits='64' id='f21598c4'/>
    <pointer-type-def type-id='e9d2af5b' size-in-bits='64' id='fe2dd8cf'/>
    <pointer-type-def type-id='fe53bce1' size-in-bits='64' id='32b1ab3d'/>
    <pointer-type-def type-id='d2aa7729' size-in-bits='64' id='7ba4f43d'/>
    <pointer-type-def type-id='a41b024c' size-in-bits='64' id='39886e7e'/>
    <pointer-type-def type-id='18632084' size-in-bits='64' id='cee8e6de'/>
    <pointer-type-def type-id='07db4b5b' size-in-bits='64' id='eef84377'/>
    <pointer-type-def type-id='bcbd705a' size-in-bits='64' id='721ba55c'/>
    <pointer-type-def type-id='b32a187f' size-in-bits='64' id='0b2d7813'/>
    <pointer-type-def type-id='5d7e77d6' size-in-bits='64' id='4214edc0'/>
    <pointer-type-def type-id='01d3436d' size-in-bits='64' id='80f37929'/>
    <pointer-type-def type-id='72af9213' size-in-bits='64' id='d03b5f47'/>
    <pointer-type-def type-id='2f9c1703' size-in-bits='64' id='2e2bdeaf'/>
    <pointer-type-def type-id='9d87d88a' size-in-bits='64' id='c28421a4'/>
    <pointer-type-def type-id='de3b757b' size-in-bits='64' id='03d4b837'/>
    <pointer-type-def type-id='f29ca7c5' size-in-bits='64' id='3444dc89'/>
    <pointer-type-def type-id='37f00c70' size-in-bits='64' id='22f1a7a2'/>
    <pointer-type-def type-id='39bad517' size-in-bits='64' id='b4938a5b'/>
    <pointer-type-def type-id='b9b13d01' size-in-bits='64' id='f27becad'/>
    <pointer-type-def type-id='f22b6688' size-in-bits='64' id='084e6bca'/>
    <pointer-type-def type-id='4fd00ae6' size-in-bits='64' id='4dce44c0'/>
    <pointer-type-def type-id='bf63267a' size-in-bits='64' id='b44c0654'/>
    <pointer-type-def type-id='a860139c' size-in-bits='64' id='40c36bd6'/>
    <pointer-type-def type-id='b11fe56d' size-in-bits='64' id='5aa71019'/>
    <pointer-type-def type-id='5aa63edd' size-in-bits='64' id='e4727b09'/>
    <pointer-type-def type-id='934c7d75' size-in-bits='64' id='dde88041'/>
    <pointer-type-def type-id='e684972d' size-in-bits='64' id='3f890931'/>
    <pointer-type-def type-id='a82fb7c0' size-in-bits='64' id='2dd01ffa'/>
    <pointer-type-def type-id='ef48f17e' size-in-bits='64' id='0df1f548'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='5f052b26' size-in-bits='64' id='05f34770'/>
    <pointer-type-def type-id='10c93e02' size-in-bits='64' id='3ed676fc'/>
    <pointer-type-def type-id='396c2bc3' size-in-bits='64' id='72c1c1cf'/>
    <pointer-type-def type-id='8b9a9aa3' size-in-bits='64' id='9f199f37'/>
    <pointer-type-def type-id='e217ba03' size-in-bits='64' id='ffc3c797'/>
    <pointer-type-def type-id='5370c75c' size-in-bits='64' id='8c8d1f9e'/>
    <pointer-type-def type-id='cf05dc5f' size-in-bits='64' id='3cb63f03'/>
    <pointer-type-def type-id='9ebfc7e3' size-in-bits='64' id='795b38ff'/>
    <pointer-type-def type-id='6e2c4706' size-in-bits='64' id='9bc6dfe8'/>
    <pointer-type-def type-id='3638312b' size-in-bits='64' id='bfbae40f'/>
    <pointer-type-def type-id='ded414f4' size-in-bits='64' id='220caa06'/>
    <pointer-type-def type-id='feab0788' size-in-bits='64' id='6854cc0a'/>
    <pointer-type-def type-id='a8490daf' size-in-bits='64' id='5137c5fb'/>
    <pointer-type-def type-id='b759c274' size-in-bits='64' id='98cd5186'/>
    <pointer-type-def type-id='9beb13ad' size-in-bits='64' id='ff5101f1'/>
    <pointer-type-def type-id='05aae926' size-in-bits='64' id='7f0e2888'/>
    <pointer-type-def type-id='d640703d' size-in-bits='64' id='acd80221'/>
    <pointer-type-def type-id='91b64d1f' size-in-bits='64' id='2765907b'/>
    <pointer-type-def type-id='be3de538' size-in-bits='64' id='64a265da'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='24c191e9' size-in-bits='64' id='570f88a5'/>
    <pointer-type-def type-id='5ba33c67' size-in-bits='64' id='390191eb'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='57ccdeed' size-in-bits='64' id='af778089'/>
    <class-decl name='snarkplug_cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='b1a224ad'/>
    <class-decl name='snarkplug_circuit' is-struct='yes' visibility='default' is-declaration-only='yes' id='427bf8ac'/>
    <class-decl name='snarkplug_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='3e012353'/>
    <class-decl name='snarkplug_key' is-struct='yes' visibility='default' is-declaration-only='yes' id='684eb3e4'/>
    <class-decl name='snarkplug_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='79480db0'/>
    <class-decl name='snarkplug_verifier' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d0be32b'/>
    <class-decl name='splug_bases' is-struct='yes' visibility='default' is-declaration-only='yes' id='f7901223'/>
    <class-decl name='splug_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='6f77b806'/>
    <class-decl name='splug_lane' is-struct='yes' visibility='default' is-declaration-only='yes' id='83c33fa5'/>
    <class-decl name='splug_matrix' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ba125c2'/>
    <class-decl name='splug_vector' is-struct='yes' visibility='default' is-declaration-only='yes' id='6efb777c'/>
    <class-decl name='splug_word_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='437bc517'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='a_splug_error' type-id='88d9cf57' mangled-name='a_splug_error' visibility='default' elf-symbol-id='a_splug_error'/>
    <var-decl name='a_splug_init_args' type-id='98ec9e83' mangled-name='a_splug_init_args' visibility='default' elf-symbol-id='a_splug_init_args'/>
    <var-decl name='a_splug_info' type-id='205bf93b' mangled-name='a_splug_info' visibility='default' elf-symbol-id='a_splug_info'/>
    <var-decl name='a_splug_vector_args' type-id='cf6e182e' mangled-name='a_splug_vector_args' visibility='default' elf-symbol-id='a_splug_vector_args'/>
    <var-decl name='a_splug_write_args' type-id='db38e970' mangled-name='a_splug_write_args' visibility='default' elf-symbol-id='a_splug_write_args'/>
    <var-decl name='a_splug_read_args' type-id='4a0a1c11' mangled-name='a_splug_read_args' visibility='default' elf-symbol-id='a_splug_read_args'/>
    <var-decl name='a_splug_base_set' type-id='dd61eb3d' mangled-name='a_splug_base_set' visibility='default' elf-symbol-id='a_splug_base_set'/>
    <var-decl name='a_splug_bases_args' type-id='f104e221' mangled-name='a_splug_bases_args' visibility='default' elf-symbol-id='a_splug_bases_args'/>
    <var-decl name='a_splug_matrix_args' type-id='56c29900' mangled-name='a_splug_matrix_args' visibility='default' elf-symbol-id='a_splug_matrix_args'/>
    <var-decl name='a_splug_gather_args' type-id='0cc8c766' mangled-name='a_splug_gather_args' visibility='default' elf-symbol-id='a_splug_gather_args'/>
    <var-decl name='a_splug_quotient_args' type-id='0bf1d840' mangled-name='a_splug_quotient_args' visibility='default' elf-symbol-id='a_splug_quotient_args'/>
    <var-decl name='a_splug_msm_term' type-id='086ee391' mangled-name='a_splug_msm_term' visibility='default' elf-symbol-id='a_splug_msm_term'/>
    <var-decl name='a_splug_msm_job' type-id='2c4f7050' mangled-name='a_splug_msm_job' visibility='default' elf-symbol-id='a_splug_msm_job'/>
    <var-decl name='a_splug_msm_args' type-id='ae2ecd44' mangled-name='a_splug_msm_args' visibility='default' elf-symbol-id='a_splug_msm_args'/>
    <var-decl name='a_splug_fft_job' type-id='f7b99505' mangled-name='a_splug_fft_job' visibility='default' elf-symbol-id='a_splug_fft_job'/>
    <var-decl name='a_splug_group_fft_args' type-id='2a1c425f' mangled-name='a_splug_group_fft_args' visibility='default' elf-symbol-id='a_splug_group_fft_args'/>
    <var-decl name='a_splug_probe_args' type-id='88928ea9' mangled-name='a_splug_probe_args' visibility='default' elf-symbol-id='a_splug_probe_args'/>
    <var-decl name='a_splug_table' type-id='2a56c579' mangled-name='a_splug_table' visibility='default' elf-symbol-id='a_splug_table'/>
    <var-decl name='a_splug_cancel_table' type-id='7c23b23c' mangled-name='a_splug_cancel_table' visibility='default' elf-symbol-id='a_splug_cancel_table'/>
    <var-decl name='a_splug_derivative_args' type-id='8b2ea394' mangled-name='a_splug_derivative_args' visibility='default' elf-symbol-id='a_splug_derivative_args'/>
    <var-decl name='a_splug_derivative_table' type-id='d0333c3d' mangled-name='a_splug_derivative_table' visibility='default' elf-symbol-id='a_splug_derivative_table'/>
    <var-decl name='a_splug_estimate_args' type-id='44f9836f' mangled-name='a_splug_estimate_args' visibility='default' elf-symbol-id='a_splug_estimate_args'/>
    <var-decl name='a_splug_estimate' type-id='af3ad315' mangled-name='a_splug_estimate' visibility='default' elf-symbol-id='a_splug_estimate'/>
    <var-decl name='a_splug_estimate_table' type-id='b1188570' mangled-name='a_splug_estimate_table' visibility='default' elf-symbol-id='a_splug_estimate_table'/>
    <var-decl name='a_splug_points_check_args' type-id='bb3e9fa9' mangled-name='a_splug_points_check_args' visibility='default' elf-symbol-id='a_splug_points_check_args'/>
    <var-decl name='a_splug_points_multiply_args' type-id='b3cc95db' mangled-name='a_splug_points_multiply_args' visibility='default' elf-symbol-id='a_splug_points_multiply_args'/>
    <var-decl name='a_splug_points_term' type-id='39b02763' mangled-name='a_splug_points_term' visibility='default' elf-symbol-id='a_splug_points_term'/>
    <var-decl name='a_splug_points_product_args' type-id='4e75e4ea' mangled-name='a_splug_points_product_args' visibility='default' elf-symbol-id='a_splug_points_product_args'/>
    <var-decl name='a_splug_points_table' type-id='ca9d4af3' mangled-name='a_splug_points_table' visibility='default' elf-symbol-id='a_splug_points_table'/>
    <var-decl name='a_splug_ntt_args' type-id='bfbd4a81' mangled-name='a_splug_ntt_args' visibility='default' elf-symbol-id='a_splug_ntt_args'/>
    <var-decl name='a_splug_factor' type-id='09aa0e16' mangled-name='a_splug_factor' visibility='default' elf-symbol-id='a_splug_factor'/>
    <var-decl name='a_splug_polymul_args' type-id='534b528b' mangled-name='a_splug_polymul_args' visibility='default' elf-symbol-id='a_splug_polymul_args'/>
    <var-decl name='a_splug_rotated_term' type-id='9a32930f' mangled-name='a_splug_rotated_term' visibility='default' elf-symbol-id='a_splug_rotated_term'/>
    <var-decl name='a_splug_combine_args' type-id='a2467bda' mangled-name='a_splug_combine_args' visibility='default' elf-symbol-id='a_splug_combine_args'/>
    <var-decl name='a_splug_elementwise_args' type-id='2037bec3' mangled-name='a_splug_elementwise_args' visibility='default' elf-symbol-id='a_splug_elementwise_args'/>
    <var-decl name='a_splug_poly_table' type-id='64a371f0' mangled-name='a_splug_poly_table' visibility='default' elf-symbol-id='a_splug_poly_table'/>
    <var-decl name='a_splug_precompile_args' type-id='1bb14fa7' mangled-name='a_splug_precompile_args' visibility='default' elf-symbol-id='a_splug_precompile_args'/>
    <var-decl name='a_splug_precompile_table' type-id='f48f1d68' mangled-name='a_splug_precompile_table' visibility='default' elf-symbol-id='a_splug_precompile_table'/>
    <var-decl name='a_splug_stage' type-id='24ad257b' mangled-name='a_splug_stage' visibility='default' elf-symbol-id='a_splug_stage'/>
    <var-decl name='a_splug_profile_table' type-id='6ee2387f' mangled-name='a_splug_profile_table' visibility='default' elf-symbol-id='a_splug_profile_table'/>
    <var-decl name='a_splug_word_plan_args' type-id='18aa36f5' mangled-name='a_splug_word_plan_args' visibility='default' elf-symbol-id='a_splug_word_plan_args'/>
    <var-decl name='a_splug_word_plan_info' type-id='2b920902' mangled-name='a_splug_word_plan_info' visibility='default' elf-symbol-id='a_splug_word_plan_info'/>
    <var-decl name='a_splug_word_transform_args' type-id='fe832ee2' mangled-name='a_splug_word_transform_args' visibility='default' elf-symbol-id='a_splug_word_transform_args'/>
    <var-decl name='a_splug_word_multiply_args' type-id='c34a6efe' mangled-name='a_splug_word_multiply_args' visibility='default' elf-symbol-id='a_splug_word_multiply_args'/>
    <var-decl name='a_splug_word_ntt_table' type-id='a8c24355' mangled-name='a_splug_word_ntt_table' visibility='default' elf-symbol-id='a_splug_word_ntt_table'/>
    <var-decl name='a_snarkplug_error' type-id='f8c3f961' mangled-name='a_snarkplug_error' visibility='default' elf-symbol-id='a_snarkplug_error'/>
    <var-decl name='a_snarkplug_source' type-id='742b8cb6' mangled-name='a_snarkplug_source' visibility='default' elf-symbol-id='a_snarkplug_source'/>
    <var-decl name='a_snarkplug_options' type-id='25cdf5dd' mangled-name='a_snarkplug_options' visibility='default' elf-symbol-id='a_snarkplug_options'/>
    <var-decl name='a_snarkplug_health' type-id='1a3d017f' mangled-name='a_snarkplug_health' visibility='default' elf-symbol-id='a_snarkplug_health'/>
    <var-decl name='a_snarkplug_key_args' type-id='9cb55e96' mangled-name='a_snarkplug_key_args' visibility='default' elf-symbol-id='a_snarkplug_key_args'/>
    <var-decl name='a_snarkplug_key_info' type-id='8a8e4801' mangled-name='a_snarkplug_key_info' visibility='default' elf-symbol-id='a_snarkplug_key_info'/>
    <var-decl name='a_snarkplug_prove_args' type-id='6f20662f' mangled-name='a_snarkplug_prove_args' visibility='default' elf-symbol-id='a_snarkplug_prove_args'/>
    <var-decl name='a_snarkplug_times' type-id='9046df0d' mangled-name='a_snarkplug_times' visibility='default' elf-symbol-id='a_snarkplug_times'/>
    <var-decl name='a_snarkplug_proof' type-id='bf08af59' mangled-name='a_snarkplug_proof' visibility='default' elf-symbol-id='a_snarkplug_proof'/>
    <var-decl name='a_snarkplug_verify_args' type-id='970efcce' mangled-name='a_snarkplug_verify_args' visibility='default' elf-symbol-id='a_snarkplug_verify_args'/>
    <var-decl name='a_snarkplug_verifier_args' type-id='6b6e1299' mangled-name='a_snarkplug_verifier_args' visibility='default' elf-symbol-id='a_snarkplug_verifier_args'/>
    <var-decl name='a_snarkplug_verify_json_args' type-id='8ef5ad95' mangled-name='a_snarkplug_verify_json_args' visibility='default' elf-symbol-id='a_snarkplug_verify_json_args'/>
    <var-decl name='a_snarkplug_ptau_args' type-id='f645be45' mangled-name='a_snarkplug_ptau_args' visibility='default' elf-symbol-id='a_snarkplug_ptau_args'/>
    <var-decl name='a_snarkplug_cache_options' type-id='0c35dd9e' mangled-name='a_snarkplug_cache_options' visibility='default' elf-symbol-id='a_snarkplug_cache_options'/>
    <var-decl name='a_snarkplug_cache_info' type-id='d768bf6c' mangled-name='a_snarkplug_cache_info' visibility='default' elf-symbol-id='a_snarkplug_cache_info'/>
    <var-decl name='a_snarkplug_contribution' type-id='6baa431f' mangled-name='a_snarkplug_contribution' visibility='default' elf-symbol-id='a_snarkplug_contribution'/>
    <var-decl name='a_snarkplug_transcript' type-id='5ea0fc73' mangled-name='a_snarkplug_transcript' visibility='default' elf-symbol-id='a_snarkplug_transcript'/>
    <var-decl name='a_snarkplug_ptau_new_args' type-id='237227b4' mangled-name='a_snarkplug_ptau_new_args' visibility='default' elf-symbol-id='a_snarkplug_ptau_new_args'/>
    <var-decl name='a_snarkplug_setup_args' type-id='38e9581c' mangled-name='a_snarkplug_setup_args' visibility='default' elf-symbol-id='a_snarkplug_setup_args'/>
    <var-decl name='a_snarkplug_contribute_args' type-id='2699e4d0' mangled-name='a_snarkplug_contribute_args' visibility='default' elf-symbol-id='a_snarkplug_contribute_args'/>
    <var-decl name='a_snarkplug_ptau_verify_args' type-id='50b01d9f' mangled-name='a_snarkplug_ptau_verify_args' visibility='default' elf-symbol-id='a_snarkplug_ptau_verify_args'/>
    <var-decl name='a_snarkplug_zkey_verify_args' type-id='eaa8b832' mangled-name='a_snarkplug_zkey_verify_args' visibility='default' elf-symbol-id='a_snarkplug_zkey_verify_args'/>
    <var-decl name='a_snarkplug_optimize_args' type-id='eafc3474' mangled-name='a_snarkplug_optimize_args' visibility='default' elf-symbol-id='a_snarkplug_optimize_args'/>
    <var-decl name='a_snarkplug_ptau_truncate_args' type-id='0fcbed30' mangled-name='a_snarkplug_ptau_truncate_args' visibility='default' elf-symbol-id='a_snarkplug_ptau_truncate_args'/>
    <var-decl name='a_snarkplug_calldata_args' type-id='4d9cddfb' mangled-name='a_snarkplug_calldata_args' visibility='default' elf-symbol-id='a_snarkplug_calldata_args'/>
    <var-decl name='a_snarkplug_queue_options' type-id='cf4baabd' mangled-name='a_snarkplug_queue_options' visibility='default' elf-symbol-id='a_snarkplug_queue_options'/>
    <var-decl name='a_snarkplug_queue_info' type-id='9cda989d' mangled-name='a_snarkplug_queue_info' visibility='default' elf-symbol-id='a_snarkplug_queue_info'/>
    <var-decl name='a_snarkplug_job_result' type-id='ab84d7d6' mangled-name='a_snarkplug_job_result' visibility='default' elf-symbol-id='a_snarkplug_job_result'/>
    <var-decl name='a_snarkplug_job_args' type-id='b3bea666' mangled-name='a_snarkplug_job_args' visibility='default' elf-symbol-id='a_snarkplug_job_args'/>
    <var-decl name='a_snarkplug_circuit_args' type-id='9625c61e' mangled-name='a_snarkplug_circuit_args' visibility='default' elf-symbol-id='a_snarkplug_circuit_args'/>
    <var-decl name='a_snarkplug_circuit_info' type-id='21b46d39' mangled-name='a_snarkplug_circuit_info' visibility='default' elf-symbol-id='a_snarkplug_circuit_info'/>
    <var-decl name='a_snarkplug_compile_args' type-id='aac197a4' mangled-name='a_snarkplug_compile_args' visibility='default' elf-symbol-id='a_snarkplug_compile_args'/>
    <var-decl name='a_snarkplug_input_fault' type-id='b3b8b226' mangled-name='a_snarkplug_input_fault' visibility='default' elf-symbol-id='a_snarkplug_input_fault'/>
    <var-decl name='a_snarkplug_calculate_args' type-id='a125a8e5' mangled-name='a_snarkplug_calculate_args' visibility='default' elf-symbol-id='a_snarkplug_calculate_args'/>
    <var-decl name='a_snarkplug_witness' type-id='0a6b2f32' mangled-name='a_snarkplug_witness' visibility='default' elf-symbol-id='a_snarkplug_witness'/>
    <var-decl name='a_snarkplug_r1cs_info' type-id='fef879a3' mangled-name='a_snarkplug_r1cs_info' visibility='default' elf-symbol-id='a_snarkplug_r1cs_info'/>
    <var-decl name='a_snarkplug_witness_check_args' type-id='d5419b51' mangled-name='a_snarkplug_witness_check_args' visibility='default' elf-symbol-id='a_snarkplug_witness_check_args'/>
    <var-decl name='a_splug_get_table' type-id='fa2b6d89' mangled-name='a_splug_get_table' visibility='default' elf-symbol-id='a_splug_get_table'/>
    <var-decl name='a_snarkplug_version' type-id='e5f872ed' mangled-name='a_snarkplug_version' visibility='default' elf-symbol-id='a_snarkplug_version'/>
    <var-decl name='a_snarkplug_status_name' type-id='8f576f9b' mangled-name='a_snarkplug_status_name' visibility='default' elf-symbol-id='a_snarkplug_status_name'/>
    <var-decl name='a_snarkplug_engine_open' type-id='5bed740f' mangled-name='a_snarkplug_engine_open' visibility='default' elf-symbol-id='a_snarkplug_engine_open'/>
    <var-decl name='a_snarkplug_engine_close' type-id='8c8d1f9e' mangled-name='a_snarkplug_engine_close' visibility='default' elf-symbol-id='a_snarkplug_engine_close'/>
    <var-decl name='a_snarkplug_engine_health' type-id='18d5b6c0' mangled-name='a_snarkplug_engine_health' visibility='default' elf-symbol-id='a_snarkplug_engine_health'/>
    <var-decl name='a_snarkplug_engine_wipe' type-id='2be0d412' mangled-name='a_snarkplug_engine_wipe' visibility='default' elf-symbol-id='a_snarkplug_engine_wipe'/>
    <var-decl name='a_snarkplug_engine_trim' type-id='2be0d412' mangled-name='a_snarkplug_engine_trim' visibility='default' elf-symbol-id='a_snarkplug_engine_trim'/>
    <var-decl name='a_snarkplug_key_load' type-id='2e737c17' mangled-name='a_snarkplug_key_load' visibility='default' elf-symbol-id='a_snarkplug_key_load'/>
    <var-decl name='a_snarkplug_key_free' type-id='795b38ff' mangled-name='a_snarkplug_key_free' visibility='default' elf-symbol-id='a_snarkplug_key_free'/>
    <var-decl name='a_snarkplug_key_describe' type-id='d730e61a' mangled-name='a_snarkplug_key_describe' visibility='default' elf-symbol-id='a_snarkplug_key_describe'/>
    <var-decl name='a_snarkplug_key_inspect' type-id='b2b182a4' mangled-name='a_snarkplug_key_inspect' visibility='default' elf-symbol-id='a_snarkplug_key_inspect'/>
    <var-decl name='a_snarkplug_prove' type-id='8dc70658' mangled-name='a_snarkplug_prove' visibility='default' elf-symbol-id='a_snarkplug_prove'/>
    <var-decl name='a_snarkplug_proof_free' type-id='9bc6dfe8' mangled-name='a_snarkplug_proof_free' visibility='default' elf-symbol-id='a_snarkplug_proof_free'/>
    <var-decl name='a_snarkplug_key_warm' type-id='01d866bc' mangled-name='a_snarkplug_key_warm' visibility='default' elf-symbol-id='a_snarkplug_key_warm'/>
    <var-decl name='a_snarkplug_verify' type-id='529385d2' mangled-name='a_snarkplug_verify' visibility='default' elf-symbol-id='a_snarkplug_verify'/>
    <var-decl name='a_snarkplug_verifier_load' type-id='34f978b7' mangled-name='a_snarkplug_verifier_load' visibility='default' elf-symbol-id='a_snarkplug_verifier_load'/>
    <var-decl name='a_snarkplug_verifier_free' type-id='6854cc0a' mangled-name='a_snarkplug_verifier_free' visibility='default' elf-symbol-id='a_snarkplug_verifier_free'/>
    <var-decl name='a_snarkplug_key_verifier' type-id='714acf41' mangled-name='a_snarkplug_key_verifier' visibility='default' elf-symbol-id='a_snarkplug_key_verifier'/>
    <var-decl name='a_snarkplug_verify_json' type-id='ba5244f4' mangled-name='a_snarkplug_verify_json' visibility='default' elf-symbol-id='a_snarkplug_verify_json'/>
    <var-decl name='a_snarkplug_verify_points' type-id='c293df24' mangled-name='a_snarkplug_verify_points' visibility='default' elf-symbol-id='a_snarkplug_verify_points'/>
    <var-decl name='a_snarkplug_ptau_prepare' type-id='361d4d27' mangled-name='a_snarkplug_ptau_prepare' visibility='default' elf-symbol-id='a_snarkplug_ptau_prepare'/>
    <var-decl name='a_snarkplug_file_identify' type-id='144c0ea6' mangled-name='a_snarkplug_file_identify' visibility='default' elf-symbol-id='a_snarkplug_file_identify'/>
    <var-decl name='a_snarkplug_witness_fits' type-id='94722fb4' mangled-name='a_snarkplug_witness_fits' visibility='default' elf-symbol-id='a_snarkplug_witness_fits'/>
    <var-decl name='a_snarkplug_cache_open' type-id='973c956c' mangled-name='a_snarkplug_cache_open' visibility='default' elf-symbol-id='a_snarkplug_cache_open'/>
    <var-decl name='a_snarkplug_cache_close' type-id='3ed676fc' mangled-name='a_snarkplug_cache_close' visibility='default' elf-symbol-id='a_snarkplug_cache_close'/>
    <var-decl name='a_snarkplug_cache_prove' type-id='b9663217' mangled-name='a_snarkplug_cache_prove' visibility='default' elf-symbol-id='a_snarkplug_cache_prove'/>
    <var-decl name='a_snarkplug_cache_acquire' type-id='3bdae979' mangled-name='a_snarkplug_cache_acquire' visibility='default' elf-symbol-id='a_snarkplug_cache_acquire'/>
    <var-decl name='a_snarkplug_cache_release' type-id='9f199f37' mangled-name='a_snarkplug_cache_release' visibility='default' elf-symbol-id='a_snarkplug_cache_release'/>
    <var-decl name='a_snarkplug_cache_acquire_circuit' type-id='ca1c4741' mangled-name='a_snarkplug_cache_acquire_circuit' visibility='default' elf-symbol-id='a_snarkplug_cache_acquire_circuit'/>
    <var-decl name='a_snarkplug_cache_release_circuit' type-id='72c1c1cf' mangled-name='a_snarkplug_cache_release_circuit' visibility='default' elf-symbol-id='a_snarkplug_cache_release_circuit'/>
    <var-decl name='a_snarkplug_cache_trim' type-id='0df1f548' mangled-name='a_snarkplug_cache_trim' visibility='default' elf-symbol-id='a_snarkplug_cache_trim'/>
    <var-decl name='a_snarkplug_cache_describe' type-id='e1df88f1' mangled-name='a_snarkplug_cache_describe' visibility='default' elf-symbol-id='a_snarkplug_cache_describe'/>
    <var-decl name='a_snarkplug_transcript_read' type-id='a510a69e' mangled-name='a_snarkplug_transcript_read' visibility='default' elf-symbol-id='a_snarkplug_transcript_read'/>
    <var-decl name='a_snarkplug_transcript_free' type-id='220caa06' mangled-name='a_snarkplug_transcript_free' visibility='default' elf-symbol-id='a_snarkplug_transcript_free'/>
    <var-decl name='a_snarkplug_ptau_new' type-id='c9875a3c' mangled-name='a_snarkplug_ptau_new' visibility='default' elf-symbol-id='a_snarkplug_ptau_new'/>
    <var-decl name='a_snarkplug_groth16_setup' type-id='1225de8e' mangled-name='a_snarkplug_groth16_setup' visibility='default' elf-symbol-id='a_snarkplug_groth16_setup'/>
    <var-decl name='a_snarkplug_ptau_contribute' type-id='185d3c64' mangled-name='a_snarkplug_ptau_contribute' visibility='default' elf-symbol-id='a_snarkplug_ptau_contribute'/>
    <var-decl name='a_snarkplug_zkey_contribute' type-id='185d3c64' mangled-name='a_snarkplug_zkey_contribute' visibility='default' elf-symbol-id='a_snarkplug_zkey_contribute'/>
    <var-decl name='a_snarkplug_ptau_verify' type-id='759c8a7d' mangled-name='a_snarkplug_ptau_verify' visibility='default' elf-symbol-id='a_snarkplug_ptau_verify'/>
    <var-decl name='a_snarkplug_zkey_verify' type-id='9f7bed18' mangled-name='a_snarkplug_zkey_verify' visibility='default' elf-symbol-id='a_snarkplug_zkey_verify'/>
    <var-decl name='a_snarkplug_zkey_optimize' type-id='fd885b4e' mangled-name='a_snarkplug_zkey_optimize' visibility='default' elf-symbol-id='a_snarkplug_zkey_optimize'/>
    <var-decl name='a_snarkplug_ptau_truncate' type-id='c0d03f8a' mangled-name='a_snarkplug_ptau_truncate' visibility='default' elf-symbol-id='a_snarkplug_ptau_truncate'/>
    <var-decl name='a_snarkplug_verifier_has_contribution' type-id='dde88041' mangled-name='a_snarkplug_verifier_has_contribution' visibility='default' elf-symbol-id='a_snarkplug_verifier_has_contribution'/>
    <var-decl name='a_snarkplug_export_verification_key' type-id='a4061805' mangled-name='a_snarkplug_export_verification_key' visibility='default' elf-symbol-id='a_snarkplug_export_verification_key'/>
    <var-decl name='a_snarkplug_export_solidity_verifier' type-id='a4061805' mangled-name='a_snarkplug_export_solidity_verifier' visibility='default' elf-symbol-id='a_snarkplug_export_solidity_verifier'/>
    <var-decl name='a_snarkplug_export_solidity_calldata' type-id='64fcc1cb' mangled-name='a_snarkplug_export_solidity_calldata' visibility='default' elf-symbol-id='a_snarkplug_export_solidity_calldata'/>
    <var-decl name='a_snarkplug_text_free' type-id='05f34770' mangled-name='a_snarkplug_text_free' visibility='default' elf-symbol-id='a_snarkplug_text_free'/>
    <var-decl name='a_snarkplug_queue_open' type-id='6178c13c' mangled-name='a_snarkplug_queue_open' visibility='default' elf-symbol-id='a_snarkplug_queue_open'/>
    <var-decl name='a_snarkplug_queue_drain' type-id='47c6eec1' mangled-name='a_snarkplug_queue_drain' visibility='default' elf-symbol-id='a_snarkplug_queue_drain'/>
    <var-decl name='a_snarkplug_queue_close' type-id='bfbae40f' mangled-name='a_snarkplug_queue_close' visibility='default' elf-symbol-id='a_snarkplug_queue_close'/>
    <var-decl name='a_snarkplug_queue_describe' type-id='180cd243' mangled-name='a_snarkplug_queue_describe' visibility='default' elf-symbol-id='a_snarkplug_queue_describe'/>
    <var-decl name='a_snarkplug_job_result_free' type-id='3cb63f03' mangled-name='a_snarkplug_job_result_free' visibility='default' elf-symbol-id='a_snarkplug_job_result_free'/>
    <var-decl name='a_snarkplug_queue_submit' type-id='0cedc3f4' mangled-name='a_snarkplug_queue_submit' visibility='default' elf-symbol-id='a_snarkplug_queue_submit'/>
    <var-decl name='a_snarkplug_queue_cancel' type-id='3f890931' mangled-name='a_snarkplug_queue_cancel' visibility='default' elf-symbol-id='a_snarkplug_queue_cancel'/>
    <var-decl name='a_snarkplug_circuit_load' type-id='f335b873' mangled-name='a_snarkplug_circuit_load' visibility='default' elf-symbol-id='a_snarkplug_circuit_load'/>
    <var-decl name='a_snarkplug_circuit_free' type-id='ffc3c797' mangled-name='a_snarkplug_circuit_free' visibility='default' elf-symbol-id='a_snarkplug_circuit_free'/>
    <var-decl name='a_snarkplug_circuit_describe' type-id='cb7c151d' mangled-name='a_snarkplug_circuit_describe' visibility='default' elf-symbol-id='a_snarkplug_circuit_describe'/>
    <var-decl name='a_snarkplug_circuit_fits' type-id='27278b99' mangled-name='a_snarkplug_circuit_fits' visibility='default' elf-symbol-id='a_snarkplug_circuit_fits'/>
    <var-decl name='a_snarkplug_circuit_compile' type-id='7e2b809b' mangled-name='a_snarkplug_circuit_compile' visibility='default' elf-symbol-id='a_snarkplug_circuit_compile'/>
    <var-decl name='a_snarkplug_calculate' type-id='c1c88d3b' mangled-name='a_snarkplug_calculate' visibility='default' elf-symbol-id='a_snarkplug_calculate'/>
    <var-decl name='a_snarkplug_witness_free' type-id='5137c5fb' mangled-name='a_snarkplug_witness_free' visibility='default' elf-symbol-id='a_snarkplug_witness_free'/>
    <var-decl name='a_snarkplug_fullprove' type-id='87b5bfa0' mangled-name='a_snarkplug_fullprove' visibility='default' elf-symbol-id='a_snarkplug_fullprove'/>
    <var-decl name='a_snarkplug_r1cs_inspect' type-id='589b16ca' mangled-name='a_snarkplug_r1cs_inspect' visibility='default' elf-symbol-id='a_snarkplug_r1cs_inspect'/>
    <var-decl name='a_snarkplug_witness_check' type-id='a82406b8' mangled-name='a_snarkplug_witness_check' visibility='default' elf-symbol-id='a_snarkplug_witness_check'/>
    <function-type size-in-bits='64' id='403dbc71'>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='47e1f19f'>
      <parameter type-id='3ff8db22'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='c724c60d'>
      <parameter type-id='f0ce917f'/>
      <return type-id='9ad3c06c'/>
    </function-type>
    <function-type size-in-bits='64' id='d4607cc5'>
      <parameter type-id='8f92235e'/>
      <return type-id='61237c0c'/>
    </function-type>
    <function-type size-in-bits='64' id='166b1627'>
      <parameter type-id='5de163c2'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='5de3138d'>
      <parameter type-id='0578a84b'/>
      <parameter type-id='45c87f92'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='be474e18'>
      <parameter type-id='f0ce917f'/>
      <parameter type-id='8a8e4801'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='ce282b43'>
      <parameter type-id='ead54fac'/>
      <parameter type-id='8efd720b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='d63e496a'>
      <parameter type-id='86433ced'/>
      <parameter type-id='86433ced'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='8b8fada2'>
      <parameter type-id='86433ced'/>
      <parameter type-id='8a8e4801'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='038e4290'>
      <parameter type-id='86433ced'/>
      <parameter type-id='fef879a3'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='8a9841e4'>
      <parameter type-id='86433ced'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='ed23a02c'>
      <parameter type-id='86433ced'/>
      <parameter type-id='90421557'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='934c7d75'>
      <parameter type-id='9ad3c06c'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='ab165349'>
      <parameter type-id='9ad3c06c'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='6211f86a'>
      <parameter type-id='9ad3c06c'/>
      <parameter type-id='5a0ac7ac'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='a3a97b9a'>
      <parameter type-id='9ad3c06c'/>
      <parameter type-id='b7dc3a1a'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='0ba707e3'>
      <parameter type-id='03c72c74'/>
      <parameter type-id='05c11a33'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='36d47fc0'>
      <parameter type-id='66f2fbdf'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='6a9a9a03'>
      <parameter type-id='7ba5f0ee'/>
      <parameter type-id='af3ad315'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='beec0d9e'>
      <parameter type-id='bc764bda'/>
      <parameter type-id='0c1931e2'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='57604939'>
      <parameter type-id='1860667a'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='982e3682'>
      <parameter type-id='1900ee36'/>
      <parameter type-id='2b920902'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='ef48f17e'>
      <parameter type-id='da27759d'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='27141533'>
      <parameter type-id='da27759d'/>
      <parameter type-id='86433ced'/>
      <parameter type-id='ad5d471c'/>
      <parameter type-id='2dac3209'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='cb65816d'>
      <parameter type-id='da27759d'/>
      <parameter type-id='86433ced'/>
      <parameter type-id='01583250'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='eed2138d'>
      <parameter type-id='da27759d'/>
      <parameter type-id='86433ced'/>
      <parameter type-id='1ee5b208'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='6295378d'>
      <parameter type-id='da27759d'/>
      <parameter type-id='d768bf6c'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='bf02c197'>
      <parameter type-id='7683b65a'/>
      <parameter type-id='6de8cf1e'/>
      <parameter type-id='7ebb22c8'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='034224f7'>
      <parameter type-id='7683b65a'/>
      <parameter type-id='789d79c7'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='fd26c7f1'>
      <parameter type-id='7683b65a'/>
      <parameter type-id='21b46d39'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='3fd81f6a'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='550b40d3'/>
      <parameter type-id='231e4f15'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='4f319c67'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='1246f119'/>
      <parameter type-id='01583250'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='a1f2e2aa'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='ae05dec9'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='813f37a3'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='b5d71485'/>
      <parameter type-id='1ee5b208'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='d78323ac'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='0cf6e795'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='d6480363'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='81905e9c'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='b2783122'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='827985d1'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='203eb8c0'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='8e77ec8b'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='e05c8d91'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='ac25003c'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='1ea362ea'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='2105f89c'/>
      <parameter type-id='502bd9f4'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='0a03e244'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='6b9b09df'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='eefdc26e'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='6133d47e'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='1e4d1eb6'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='936a7905'/>
      <parameter type-id='506d401b'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='f7a88b20'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='3eadfcce'>
      <parameter type-id='ab72f883'/>
      <parameter type-id='1a3d017f'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='b7f91506'>
      <parameter type-id='dd3ceaf2'/>
      <parameter type-id='ad5d471c'/>
      <parameter type-id='2dac3209'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='9200bc36'>
      <parameter type-id='dd3ceaf2'/>
      <parameter type-id='7683b65a'/>
      <parameter type-id='6de8cf1e'/>
      <parameter type-id='ad5d471c'/>
      <parameter type-id='2dac3209'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='d2d1d90a'>
      <parameter type-id='dd3ceaf2'/>
      <parameter type-id='afe4fcc8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='a50194fa'>
      <parameter type-id='8521c696'/>
      <parameter type-id='352917b9'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='ce25a027'>
      <parameter type-id='8521c696'/>
      <parameter type-id='f0ce917f'/>
      <parameter type-id='9cda989d'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='e684972d'>
      <parameter type-id='8521c696'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='37b75fdd'>
      <parameter type-id='8521c696'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='f8c3f961'/>
      <return type-id='3ff8db22'/>
    </function-type>
    <function-type size-in-bits='64' id='26e36632'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='237aa756'/>
      <parameter type-id='f73974db'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='f270a1b6'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='2816feed'/>
      <parameter type-id='3c18b25e'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='73ffbbca'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='1900ee36'/>
      <parameter type-id='9208215f'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='e9d2af5b'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='7f24524d'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='d2aa7729'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='fe53bce1'>
      <parameter type-id='34393bfc'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='205bf93b'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='a41b024c'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='4bc72a55'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='18632084'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='429b3de5'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='07db4b5b'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='1661af48'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='bcbd705a'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='0cfea23b'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='b32a187f'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='7b5f0e98'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='5d7e77d6'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='3020c85f'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='01d3436d'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='65c43f8e'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='72af9213'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='2ffad65c'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='2f9c1703'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='0f41b374'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='9d87d88a'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='c2edb77f'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='de3b757b'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='ba4c9790'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='f29ca7c5'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='b05ce30e'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='37f00c70'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='a8a7826d'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='39bad517'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='16fb9138'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='b9b13d01'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='7751d073'/>
      <parameter type-id='10198ec0'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='f22b6688'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='8d01a1f1'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='4fd00ae6'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='dce50f97'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='bf63267a'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='301ed6f7'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='a860139c'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='b11fe56d'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='24ad257b'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='5aa63edd'>
      <parameter type-id='b8c648b5'/>
      <parameter type-id='03c1b512'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='88d9cf57'/>
      <return type-id='e58cb254'/>
    </function-type>
    <function-type size-in-bits='64' id='a82fb7c0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='5f052b26'>
      <parameter type-id='26a90f95'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='10c93e02'>
      <parameter type-id='da27759d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='396c2bc3'>
      <parameter type-id='da27759d'/>
      <parameter type-id='7683b65a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='8b9a9aa3'>
      <parameter type-id='da27759d'/>
      <parameter type-id='dd3ceaf2'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e217ba03'>
      <parameter type-id='7683b65a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5370c75c'>
      <parameter type-id='ab72f883'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cf05dc5f'>
      <parameter type-id='ab84d7d6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9ebfc7e3'>
      <parameter type-id='dd3ceaf2'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6e2c4706'>
      <parameter type-id='bf08af59'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3638312b'>
      <parameter type-id='8521c696'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ded414f4'>
      <parameter type-id='5ea0fc73'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='feab0788'>
      <parameter type-id='4cf468cb'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a8490daf'>
      <parameter type-id='0a6b2f32'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b759c274'>
      <parameter type-id='7f47ecb3'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9beb13ad'>
      <parameter type-id='34393bfc'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='05aae926'>
      <parameter type-id='b8c648b5'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d640703d'>
      <parameter type-id='199cf6c0'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='91b64d1f'>
      <parameter type-id='46646e6a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='be3de538'>
      <parameter type-id='94ad70af'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='24c191e9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ab84d7d6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5ba33c67'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='57ccdeed'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
